/** @file The browser's own store, for what is too large to save with every change of the state. */

const store = () => caches.open('elbowroom');

/**
 * @param {string} name
 * @param {Blob | string} content
 */
export const keep = async (name, content) => (await store()).put(`/${name}`, new Response(content));

/** @param {string} name */
export const recall = async (name) => (await store()).match(`/${name}`);

/** @param {string} name */
export const forget = async (name) => (await store()).delete(`/${name}`);

/** @param {string} folder */
export async function namesIn(folder) {
  const names = (await (await store()).keys()).map(({ url }) => new URL(url).pathname.slice(1));
  return names.filter((name) => name.startsWith(`${folder}/`));
}
