// Choices kept on this device. A browser may refuse storage, and then they last for one page.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`fairwater.preference.${name}`);
  } catch {
    return null;
  }
}

/** @type {(name: string, value: string) => void} */
export function remember(name, value) {
  try {
    localStorage.setItem(`fairwater.preference.${name}`, value);
  } catch {
    // The choice still applies here and now.
  }
}
