// Keys and clicks for the buttons that Streamlit draws around the stage.
// A presenter's clicker sends Page Down and Page Up.
const BUTTONS = { PageDown: "lesson-on", PageUp: "lesson-back", Escape: "exit" };

addEventListener(
  "keydown",
  (event) => {
    const button = document.querySelector(`.st-key-${BUTTONS[event.key]} button`);
    if (!button || event.ctrlKey || event.target.matches("[aria-expanded=true]")) return; // an open list needs these keys
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat) button.click();
  },
  true,
);

// A lesson's button changes its meaning when it is clicked, so a double click must count once.
addEventListener(
  "click",
  (event) => event.detail > 1 && event.target.closest(".st-key-lesson button") && event.stopPropagation(),
  true,
);
