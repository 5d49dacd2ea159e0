// Makes an element like a newer drawing of it. What is the same stays, so the focus, a half-typed
// message and the place in a list are kept.

/** What the visitor has set, of which the server knows nothing. */
const OWN_ATTRIBUTES = ["open", "data-chosen"];

/** @param {Node | null} node */
const idOf = (node) => (node instanceof Element ? node.id : "");

/**
 * @param {ChildNode} old
 * @param {ChildNode} fresh A node of the same name.
 */
export function morph(old, fresh) {
  if (old.isEqualNode(fresh)) return;
  if (!(old instanceof Element && fresh instanceof Element)) {
    old.nodeValue = fresh.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !OWN_ATTRIBUTES.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  morphChildren(old, [...fresh.childNodes]);
}

/**
 * Children are matched by id, or else by place.
 * @param {Element} parent
 * @param {ChildNode[]} wanted
 */
function morphChildren(parent, wanted) {
  const names = new Map(wanted.map((child) => [idOf(child), child.nodeName]));
  /** @type {Map<string, Element>} */
  const kept = new Map();
  for (const child of [...parent.children].filter(idOf)) {
    if (names.get(child.id) === child.nodeName) kept.set(child.id, child);
    else child.remove();
  }
  let place = 0;
  const next = () => parent.childNodes.item(place);
  for (const child of wanted) {
    const same = kept.get(idOf(child));
    // Moving an element would take the focus from it.
    while (same && next() && !idOf(next())) next().remove();
    const isAlike = !idOf(child) && next() && !idOf(next()) && next().nodeName === child.nodeName;
    const old = same || (isAlike ? next() : null);
    if (old !== next() || !old) parent.insertBefore(old || child, next());
    if (old) morph(old, child);
    place += 1;
  }
  while (next()) next().remove();
}
