// Keeps the presets and the other fields in step. It captures, so as to run before the form is saved.
const settingsOf = (preset) => Object.entries(JSON.parse(preset?.dataset.settings ?? "{}"));

const earlier = {}; // what the fields held before a preset set them

addEventListener("change", ({ target }) => {
  const fields = target.form?.elements;
  if (!fields?.preset_shown) return;
  const [switches, presets] = [".each-rule input", "[name=preset]"].map((all) => [...target.form.querySelectorAll(all)]);
  if (target.name === "preset") {
    const before = presets.find((preset) => preset.value === fields.preset_shown.value);
    for (const [name, [, usual]] of settingsOf(before)) fields.namedItem(name).value = earlier[name] ?? usual;
    for (const [name, [value]] of settingsOf(target)) {
      earlier[name] = fields.namedItem(name).value;
      fields.namedItem(name).value = value;
    }
    for (const box of switches) box.checked = target.dataset.rules.split(" ").includes(box.name);
  }
  const on = switches.filter((box) => box.checked).map((box) => box.name).join(" ");
  const fits = (preset) => preset.dataset.rules === on && settingsOf(preset).every(([name, [value]]) => fields.namedItem(name).value === `${value}`);
  for (const preset of presets) preset.checked = fits(preset);
  fields.preset_shown.value = fields.preset.value;
}, true);
