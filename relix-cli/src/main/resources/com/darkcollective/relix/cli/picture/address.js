// What the reader is looking at is kept in the page's address, so that a reload, Back and a link all return to it.

const address = {
  get: name => new URLSearchParams(location.hash.slice(1)).get(name) ?? undefined,

  /** Replaces the entry in the history, so that Back leaves the page at once. What is undefined is left out. */
  set(values) {
    const all = Object.entries({...Object.fromEntries(new URLSearchParams(location.hash.slice(1))), ...values});
    history.replaceState(null, '', '#' + new URLSearchParams(all.filter(([, value]) => value !== undefined)));
  },
};
