// What a tab shows of its inputs, and the same put into another page.

/** Runs in the page. With `wanted`, sets the first control that differs from it, and says if one did. */
function controls(within, wanted) {
  const counts = {};
  for (const control of document.querySelectorAll(
    `${within} :is(input:not([type=file]), select, textarea)`,
  )) {
    const owner = control.closest("[data-side], .loaded li");
    const place = owner?.dataset.side ?? owner?.querySelector("span").textContent ?? "";
    const fold = control.closest("details")?.querySelector("summary").firstChild.textContent ?? "";
    const key = [
      control.type,
      place,
      fold,
      control.ariaLabel ?? control.labels[0].textContent,
    ].join("|");
    const isTicked = ["checkbox", "radio"].includes(control.type);
    const value = isTicked ? control.checked : control.value;
    counts[key] = value;
    if (!wanted || !(key in wanted) || wanted[key] === value || (control.type === "radio" && value))
      continue;
    if (isTicked) {
      control.click();
    } else if (
      control.tagName !== "SELECT" ||
      [...control.options].some((it) => it.value === wanted[key])
    ) {
      control.value = wanted[key];
      for (const type of ["input", "change"])
        control.dispatchEvent(new Event(type, { bubbles: true }));
    } else {
      continue;
    }
    return true;
  }
  return wanted ? false : counts;
}

/** Waits until nothing is being worked out, and gives the answer with its warnings. */
export async function settled({ page }) {
  await page.evaluate(async () => {
    for (let calm = 0; calm < 3; ) {
      await new Promise((resolve) => setTimeout(resolve, 5));
      calm = document.querySelector('[aria-busy="true"], progress') ? 0 : calm + 1;
    }
  });
  return page.$$eval('[role="status"], .answer .note', (all) =>
    all.map((it) => it.textContent).join("\n"),
  );
}

export const shownIn = (user, within) => user.page.evaluate(controls, within);

/** One control at a time, as setting one may bring others. */
export async function putInto(user, within, wanted) {
  for (let step = 0; await user.page.evaluate(controls, within, wanted); step++) {
    if (step > 60) throw new Error(`The page will not take ${JSON.stringify(wanted)}`);
    await settled(user);
  }
}

export async function goTo(user, tab) {
  await user.page.evaluate((hash) => {
    location.hash = hash;
  }, tab);
  await user.page.waitForSelector(`nav [href="#${tab}"][aria-current]`);
  await settled(user);
}
