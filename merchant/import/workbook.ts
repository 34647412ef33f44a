import { unzipSync } from 'fflate';
import readXlsxFile from 'read-excel-file/node';
import { fileTooLarge, MAXIMUM_IMPORT_BYTES } from '../../domain/catalog';
import { limitRows, unreadable } from './listing';
import type { Row } from './table';

/** A sheet's XML is several times the size of its values. */
const MAXIMUM_UNPACKED_BYTES = 4 * MAXIMUM_IMPORT_BYTES;

export interface Sheet {
  name: string;
  rows: Row[];
}

export async function readWorkbook(bytes: Buffer): Promise<Sheet[]> {
  const refuse = (): never => {
    throw unreadable('The file is a ZIP archive, but not an xlsx workbook that can be read.');
  };
  let unpacked = 0;
  try {
    unzipSync(bytes, { filter: ({ originalSize }) => ((unpacked += originalSize), false) });
  } catch {
    refuse();
  }
  if (unpacked > MAXIMUM_UNPACKED_BYTES) throw fileTooLarge();

  const sheets = await readXlsxFile(bytes, { parseNumber: numberText }).catch(refuse);
  return sheets.map(({ sheet, data }) => {
    const rows = data
      .map((cells, at) => ({ number: at + 1, cells: cells.map(cellText) }))
      .filter(({ cells }) => cells.some(Boolean));
    limitRows(rows.length - 1);
    return { name: sheet, rows };
  });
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
