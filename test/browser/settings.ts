/** Goes to a page under Settings, as a person would. */
export async function openSetting(page, name) {
  await page.getByRole('link', { name: 'Settings', exact: true }).click();
  await page.locator('.index').getByRole('link', { name, exact: true }).click();
}
