// Uses a report as a reader would, and prints what it shows: node report_page.cjs PAGE SHOTS
const { chromium } = require("playwright-core");
const { pathToFileURL } = require("node:url");

async function main(file, shots) {
  const args = ["--disable-background-networking", "--disable-component-update"];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const page = await browser.newPage({ viewport: { width: 1200, height: 720 } });
  const seen = { faults: [], requests: [] };
  page.on("pageerror", (error) => seen.faults.push(String(error)));
  page.on("console", (message) => seen.faults.push(message.text()));
  page.on("request", (each) => /^(file|data):/.test(each.url()) || seen.requests.push(each.url()));
  await page.goto(pathToFileURL(file).href);
  const names = () => page.locator(".card strong").allTextContents();
  const withControl = async (set, unset) => {
    await set();
    const shown = await names();
    await unset();
    return shown;
  };
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    await page.screenshot({ path: `${shots}/report-${colorScheme}.png` });
  }
  seen.cards = (await names()).length;
  for (const id of ["#faulty", "#unused", "#twins"]) {
    seen[id] = await withControl(() => page.check(id), () => page.uncheck(id));
  }
  for (const [id, value] of [["#sort", "memory"], ["#tag", "plastic"]]) {
    seen[id] = await withControl(() => page.selectOption(id, value), () => page.selectOption(id, { index: 0 }));
  }
  await page.keyboard.press("End");
  await page.evaluate(() => scrollTo(0, 1e9));
  await page.waitForTimeout(300);
  seen.last = (await names()).at(-1);
  await page.locator("#search").pressSequentially("CRATE");
  seen.search = await names();
  await page.locator(".card").first().click();
  seen.details = await page.locator("dialog").innerText();
  await page.screenshot({ path: `${shots}/report-details.png` });
  await page.locator("dialog .well").screenshot({ path: `${shots}/picture.png` });
  await browser.close();
  console.log(JSON.stringify(seen));
}

void main(...process.argv.slice(2));
