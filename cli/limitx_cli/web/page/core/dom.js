// Views describe elements, and `draw` makes the page match. Strings become text, never markup.

/**
 * Attributes; but "on…" is a handler, and `value`, `checked` and `selected` are properties. An
 * element whose `key` changes is replaced, so that a tap begun on the old one is void.
 * @typedef {Record<string, unknown>} Props
 * @typedef {{ tag: string, props: Props, children: (Element | string)[] }} Element
 * @typedef {Element | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | { length: number, [index: number]: View }} View
 */

const SVG = "http://www.w3.org/2000/svg";
const PROPERTIES = /^(on.*|value|checked|selected)$/;

/** @type {WeakMap<Node, Element>} */
const drawn = new WeakMap();

/** @param {unknown} value */
const isAbsent = (value) => value === null || value === undefined || value === false;

/**
 * What is absent leaves an empty text, so that its neighbours keep their places.
 * @param {View} view
 * @returns {(Element | string)[]}
 */
function flatten(view) {
  if (Array.isArray(view)) return view.flatMap(flatten);
  if (view && typeof view === "object") return [/** @type {Element} */ (view)];
  return [isAbsent(view) ? "" : String(view)];
}

/** @type {(tag: string, props: Props, ...children: View[]) => Element} */
export const h = (tag, props, ...children) => ({ tag, props, children: flatten(children) });

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {Event} event */
export const fieldOf = (event) => /** @type {HTMLInputElement} */ (event.target);

/**
 * For a large view that most taps leave as it is: it is made again only for other arguments.
 * @template {unknown[]} Arguments
 * @param {(...given: Arguments) => View} view
 * @returns {(...given: Arguments) => View}
 */
export function remembered(view) {
  /** @type {{ given: Arguments, made: View } | undefined} */
  let last;
  return (...given) => {
    const before = last?.given;
    if (!last || given.some((each, index) => each !== before?.[index])) {
      last = { given, made: view(...given) };
    }
    return last.made;
  };
}

/** @type {(parent: HTMLElement | SVGElement, view: View) => void} */
export function draw(parent, view) {
  const wanted = flatten(view);
  wanted.forEach((each, index) => {
    const present = parent.childNodes[index];
    const node = reused(present, each) ?? created(parent, each);
    if (typeof each !== "string") update(/** @type {HTMLElement} */ (node), each);
    if (!present) parent.append(node);
    else if (node !== present) present.replaceWith(node);
  });
  while (parent.childNodes.length > wanted.length) parent.lastChild?.remove();
}

/** @type {(present: ChildNode | undefined, wanted: Element | string) => ChildNode | null} */
function reused(present, wanted) {
  if (!present) return null;
  if (typeof wanted === "string") return present.nodeValue === wanted ? present : null;
  const old = drawn.get(present);
  return old?.tag === wanted.tag && old.props.key === wanted.props.key ? present : null;
}

/** @type {(parent: HTMLElement | SVGElement, wanted: Element | string) => ChildNode} */
function created(parent, wanted) {
  if (typeof wanted === "string") return new Text(wanted);
  const isPicture = wanted.tag === "svg" || parent instanceof SVGElement;
  return isPicture ? document.createElementNS(SVG, wanted.tag) : document.createElement(wanted.tag);
}

/** @type {(element: HTMLElement, wanted: Element) => void} */
function update(element, wanted) {
  const old = drawn.get(element);
  if (old === wanted) return;
  drawn.set(element, wanted);
  for (const name of Object.keys({ ...old?.props, ...wanted.props })) {
    const value = wanted.props[name];
    const before = PROPERTIES.test(name) ? Reflect.get(element, name) : old?.props[name];
    if (value !== before) assign(element, name, value);
  }
  draw(element, wanted.children);
}

/** @type {(element: HTMLElement, name: string, value: unknown) => void} */
function assign(element, name, value) {
  const attribute = name === "key" ? "data-key" : name;
  if (PROPERTIES.test(name)) Reflect.set(element, name, value ?? null);
  else if (isAbsent(value)) element.removeAttribute(attribute);
  else if (name === "style")
    element.style.cssText = String(value); // the policy forbids the attribute itself
  else element.setAttribute(attribute, value === true ? "" : String(value));
}
