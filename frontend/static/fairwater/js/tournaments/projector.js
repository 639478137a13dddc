// Nobody scrolls a projector, so its text shrinks until the whole page is on the screen.

// In pixels. Below this it is better to run off the screen than for nothing to be legible.
const SMALLEST = 9;
const STEP = 0.95;

export function mountProjector() {
  const root = document.documentElement;
  const wide = matchMedia("(min-width: 52rem)");

  function fit() {
    root.style.fontSize = "";
    let size = Number.parseFloat(getComputedStyle(root).fontSize);
    while (wide.matches && root.scrollHeight > root.clientHeight && size > SMALLEST) {
      size = Math.max(size * STEP, SMALLEST);
      root.style.fontSize = `${size}px`;
    }
  }

  addEventListener("resize", fit);
  addEventListener("load", fit);
  return fit;
}
