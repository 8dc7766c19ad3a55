// Puts a decided card back where it was on the screen, and no smaller, so that the pointer is still on it.
const KEY = "request-place";

document.addEventListener("submit", ({ target }) => {
  const card = target.closest(".request-card");
  if (card === null) return;
  const { top, bottom } = card.getBoundingClientRect();
  sessionStorage.setItem(KEY, JSON.stringify({ id: card.id, top, bottom }));
});

const decided = document.getElementById(location.hash.slice(1));
const before = JSON.parse(sessionStorage.getItem(KEY));
decided?.classList.add("placed");

if (decided && before?.id === decided.id) {
  const fromPageTop = decided.getBoundingClientRect().top + scrollY;
  // If what was above it has shrunk, it starts higher and reaches as far down.
  const top = Math.min(before.top, fromPageTop);
  decided.style.minHeight = `${before.bottom - top}px`;
  decided.closest("main").style.minHeight = `${fromPageTop - top + innerHeight}px`;
  // The browser makes its own jump to the card, and this margin sends that to the same spot.
  decided.style.scrollMarginTop = `${top}px`;
  decided.scrollIntoView();
}
