import { describeAttribute } from '../../dashboard/purchases/parts/attribute';

test.each([
  ['ram_gb', 16, 'RAM: 16 GB'],
  ['ssd_gb', 512, 'SSD: 512 GB'],
  ['weight_kg', 1.35, 'Weight: 1.35 kg'],
  ['cpu_brand', 'Intel', 'CPU brand: Intel'],
  ['made_in', 'India', 'Made in: India'],
  ['gsm', 75, 'GSM: 75'],
])('a product card shows %s of %s as "%s"', (name, value, shown) => {
  expect(describeAttribute(name, value)).toBe(shown);
});
