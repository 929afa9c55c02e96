// Keeps the presets and the switches in step. It captures, so as to run before the form is saved.
addEventListener("change", ({ target }) => {
  const all = (selector) => [...(target.form?.querySelectorAll(selector) ?? [])];
  const switches = all(".each-rule input");
  if (target.name === "preset") for (const box of switches) box.checked = target.dataset.rules.split(" ").includes(box.name);
  const on = switches.filter((box) => box.checked).map((box) => box.name).join(" ");
  for (const preset of all("[name=preset]")) preset.checked = preset.dataset.rules === on;
}, true);
