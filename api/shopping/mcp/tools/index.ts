import { CATALOG_TOOLS } from '../../../../agent/tools/catalog';
import { askForAddress, askForEnvelope, askForRefund, askToRevokeEnvelope, getRequest } from './asking';
import { getBudget, quoteCart } from './budget';
import { checkOutCart, chooseAddress, listAddressesTool, updateCart, viewCart } from './cart';
import { acceptOfferTool, requestOfferTool } from './offers';
import { preflightTool } from './preflight';
import {
  cancelPurchaseTool,
  getPurchase,
  getReceipt,
  listPurchasesTool,
  reorder,
  startPurchaseTool,
} from './purchases';
import type { SessionTool } from './session';

/** Every tool, in the order that clients list them. None may create authority; a test pins this list. */
export const TOOLS: SessionTool[] = [
  ...CATALOG_TOOLS,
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
