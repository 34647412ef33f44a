import { unzipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import {
  fileTooLarge,
  MAXIMUM_IMPORT_BYTES,
  MAXIMUM_IMPORT_ROWS,
} from '../../domain/merchants/catalog-import';
import { OPENING_ROWS } from './delimited';
import { limitRows, unreadable } from './reading/listing';
import type { Row } from './reading/table';

/** A sheet's XML is several times the size of its values. */
const MAXIMUM_UNPACKED_BYTES = 4 * MAXIMUM_IMPORT_BYTES;
const LEAST_ROW_BYTES = '<row><c><v>1</v></c></row>'.length;

export interface Sheet {
  name: string;
  rows: Row[];
}

export async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  let unpacked = 0;
  orRefuse(() => unzipSync(bytes, { filter: ({ originalSize }) => ((unpacked += originalSize), false) }));
  if (unpacked > MAXIMUM_UNPACKED_BYTES) throw fileTooLarge();
  limitRows(orRefuse(() => longestSheet(bytes)) - OPENING_ROWS);

  const sheets = await readXlsxFile(bytes, { parseNumber: numberText }).catch(refuse);
  return sheets.map(({ sheet, data }) => {
    const rows = data
      .map((cells, at) => ({ number: at + 1, cells: cells.map(cellText) }))
      .filter(({ cells }) => cells.some(Boolean));
    limitRows(rows.length - 1);
    return { name: sheet, rows };
  });
}

function refuse(): never {
  throw unreadable('The file is a ZIP archive, but not an xlsx workbook that can be read.');
}

function orRefuse<T>(unzip: () => T): T {
  try {
    return unzip();
  } catch {
    return refuse();
  }
}

/** In rows that hold a value. Far quicker than parsing, so that a file of too many is refused at once. */
function longestSheet(bytes: Buffer): number {
  const sheets = unzipSync(bytes, {
    filter: ({ name, originalSize }) =>
      name.includes('worksheets/') && originalSize > MAXIMUM_IMPORT_ROWS * LEAST_ROW_BYTES,
  });
  const counts = Object.values(sheets).map(({ buffer, byteOffset, length }) => {
    const xml = Buffer.from(buffer, byteOffset, length);
    let rows = 0;
    for (let at = xml.indexOf('</c>'); at >= 0; rows += 1) {
      const end = xml.indexOf('</row>', at);
      at = end < 0 ? end : xml.indexOf('</c>', end);
    }
    return rows;
  });
  return Math.max(0, ...counts);
}

/** A workbook stores floats, and shows 15 digits of them. A fourth decimal keeps 1.299 from reading as 1,299. */
function numberText(stored: string): string {
  const shown = /[.e]/i.test(stored) ? String(Number(Number(stored).toPrecision(15))) : stored;
  return /\.\d{3}$/.test(shown) ? `${shown}0` : shown;
}

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().slice(0, 10);
  return typeof cell === 'string' || typeof cell === 'boolean' ? String(cell).trim() : '';
}
