/** @file Finds and makes elements. Strings only ever become text nodes. */

/**
 * The element of index.html with this id.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new TypeError(`#${id} is not a ${type.name}`);
  return element;
}

/** @param {string} id */
export const part = (id) => byId(id, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string)} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function html(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes, ...children) {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/**
 * @param {string} className
 * @param {...(Node | string)} children
 */
export const span = (className, ...children) => html('span', { className }, ...children);

/**
 * @param {string} className
 * @param {() => void} onclick
 * @param {...(Node | string)} children
 */
export const button = (className, onclick, ...children) =>
  html('button', { type: 'button', className, onclick }, ...children);

/**
 * Hands a file to the browser's downloads.
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  html('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Calls `use` with each file that is chosen, also if it is the same one again.
 * @param {string} id
 * @param {(file: File) => Promise<void>} use
 */
export function onFile(id, use) {
  const input = byId(id, HTMLInputElement);
  input.onchange = async () => {
    const file = input.files?.[0];
    if (file) await use(file);
    input.value = '';
  };
}

/**
 * Fills an element, and brings it into view.
 * @param {HTMLElement} place
 * @param {...(Node | string)} children
 */
export function say(place, ...children) {
  place.replaceChildren(...children);
  place.scrollIntoView({ block: 'nearest' });
}
