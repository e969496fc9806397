// Small helpers for every page.

const byId = (id) => document.getElementById(id);
const DATA = JSON.parse(byId("data").textContent);

// A string among the children becomes text, and never markup.
function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children);
  return node;
}

function element(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function svgElement(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

// A button with `disabled` would drop the keyboard's focus.
function enable(button, isEnabled) {
  button.setAttribute("aria-disabled", !isEnabled);
}

function onPress(button, action) {
  button.addEventListener("click", () => {
    if (button.getAttribute("aria-disabled") !== "true") action();
  });
}

// A browser refuses if this is asked too often, as it is while a key is held down.
let addressTimer;
function setAddress(hash, state = null) {
  clearTimeout(addressTimer);
  try {
    history.replaceState(state, "", hash);
  } catch {
    addressTimer = setTimeout(() => setAddress(hash, state), 1000);
  }
}

const hasModifier = (event) => event.altKey || event.ctrlKey || event.metaKey;
