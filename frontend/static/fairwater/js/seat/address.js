// The receipt is filed under the page's address, not under whatever a view calls itself.
export const gameId = location.pathname.split("/")[2].toLowerCase();
