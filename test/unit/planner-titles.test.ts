import { readListing } from '../../agent/planner/find/listing';
import { readTitle } from '../../agent/planner/find/title';

// The titles are model-written and model-labelled.
test.each([
  ['Long Notebook 172 Pages Single Line', 'notebook'],
  ['White Board Marker Refillable Blue', 'marker'],
  ['Permanent Marker Pen Bullet Tip', 'marker'],
  ['Marker Ink Blue 15ml', 'ink'],
  ['Pen Stand Metal Mesh Black', 'stand'],
  ['Ball Pen Refill Blue', 'refill'],
  ['Liquid Handwash Refill 1.5 L', 'handwash'],
  ['Pencil Box Plastic', 'box'],
  ['Classic Coffee Jar 200 g', 'coffee'],
  ['Coffee Mug Ceramic 300 ml', 'mug'],
  ['Toned Milk 1 L Tetra Pack', 'milk'],
  ['Milk Bikis 200 g', 'bikis'],
  ['Tea Masala', 'masala'],
  ['Honey Roasted Makhana', 'makhana'],
  ['Biscuits Cashew & Almond 200g', 'biscuits'],
  ['Dustbin Swing Lid 25 Ltr', 'dustbin'],
  ['Mouse Trap Iron', 'trap'],
  ['Cobra Spring File Board', 'file'],
  ['Steam Iron', 'iron'],
  ['Laptop Privacy Screen 14 Inch', 'screen'],
  ['Laptop 65W Charger', 'charger'],
  ['Expansion Plus 1TB External Hard Disk USB 3.0', 'disk'],
  ['Headset Stereo Noise Cancelling Mic', 'headset'],
  ['Naphthalene Balls White 200 gm', 'balls'],
])('the thing in "%s" is "%s"', (title, thing) => {
  expect(readTitle(title.toLowerCase(), []).name.at(-1)).toBe(thing);
});

test.each([
  ['AAA Battery (Card of 4)', 4],
  ['Spring File (1 Doz)', 12],
  ['Binder Clip Half Dozen', 6],
  ['Sugar Sachet 5GM X 200', 200],
  ['Envelope Box/250', 250],
  ['Toilet Roll 6 in 1', 6],
  ['Soap 75gm (3+1)', 4],
  ['Water, 12 bottles of 1 litre', 12],
  ['Coffee Premix 3 in 1', undefined],
  ['Register of 200 Pgs', undefined],
])('a pack of "%s" holds %s', (title, size) => {
  expect(readListing({ title, category: '', attributes: {} }).pack?.size).toBe(size);
});
