"""`hive edit`. Only app.py and forms.py know Textual: the rest works without a screen."""
