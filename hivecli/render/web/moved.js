// The old address of a corrected game leads to the new one, at the same move.

location.replace(document.getElementById("new").href + location.hash);
