import { CATALOG_TOOLS } from '../../../agent/tools/catalog';
import type { SessionTool } from '../session';
import { askForAddress, askForEnvelope, askForRefund, askToRevokeEnvelope, getRequest } from './asking';
import { getBudget, quoteCart } from './budget';
import { checkOutCart, chooseAddress, listAddressesTool, updateCart, viewCart } from './cart';
import { acceptOfferTool, requestOfferTool } from './offers';
import {
  cancelPurchaseTool,
  getPurchase,
  getReceipt,
  listPurchasesTool,
  reorder,
  startPurchaseTool,
} from './purchases';
import { preflightTool } from './preflight';

/** Every tool, in the order that clients list them. None may create authority; a test pins this list. */
export const TOOLS: SessionTool[] = [
  ...CATALOG_TOOLS,
  // One tool a line.
  viewCart,
  updateCart,
  listAddressesTool,
  chooseAddress,
  quoteCart,
  getBudget,
  checkOutCart,
  startPurchaseTool,
  getPurchase,
  listPurchasesTool,
  getReceipt,
  cancelPurchaseTool,
  reorder,
  requestOfferTool,
  acceptOfferTool,
  preflightTool,
  askForEnvelope,
  askToRevokeEnvelope,
  askForAddress,
  askForRefund,
  getRequest,
];
