// Keeps the presets and the other fields in step. It captures, so as to run before the form is saved.
const settingsOf = (preset) => Object.entries(JSON.parse(preset?.dataset.settings ?? "{}"));

addEventListener("change", ({ target }) => {
  const fields = target.form?.elements;
  if (!fields?.preset_shown) return;
  const [switches, presets] = [".each-rule input", "[name=preset]"].map((all) => [...target.form.querySelectorAll(all)]);
  if (target.name === "preset") {
    const before = presets.find((preset) => preset.value === fields.preset_shown.value);
    for (const [name, [, usual]] of settingsOf(before)) fields.namedItem(name).value = usual;
    for (const [name, [value]] of settingsOf(target)) fields.namedItem(name).value = value;
    for (const box of switches) box.checked = target.dataset.rules.split(" ").includes(box.name);
  }
  const on = switches.filter((box) => box.checked).map((box) => box.name).join(" ");
  const fits = (preset) => preset.dataset.rules === on && settingsOf(preset).every(([name, [value]]) => fields.namedItem(name).value === `${value}`);
  for (const preset of presets) preset.checked = fits(preset);
  fields.preset_shown.value = fields.preset.value;
}, true);
