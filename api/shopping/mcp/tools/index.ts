import { CATALOG_TOOLS, getProduct, searchCatalog } from '../../../../agent/tools/catalog';
import type { ToolSet } from '../../../../domain/shopping/firewall';
import { askForAddress, askForEnvelope, askForRefund, askToRevokeEnvelope, getRequest } from './asking';
import { getBudget, quoteCart } from './budget';
import { checkOutCart, chooseAddress, listAddressesTool, updateCart, viewCart } from './cart';
import { acceptOfferTool, requestOfferTool } from './offers';
import { getOrderTool, submitInvoiceTool } from './orders';
import { preflightTool } from './preflight';
import {
  cancelPurchaseTool,
  getPurchase,
  getReceipt,
  listPurchasesTool,
  payBill,
  reorder,
  startPurchaseTool,
} from './purchases';
import { cancelRequisitionTool, getRequisition, startRequisitionTool } from './requisitions';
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
  payBill,
  getPurchase,
  listPurchasesTool,
  getReceipt,
  cancelPurchaseTool,
  reorder,
  getOrderTool,
  submitInvoiceTool,
  startRequisitionTool,
  getRequisition,
  cancelRequisitionTool,
  requestOfferTool,
  acceptOfferTool,
  preflightTool,
  askForEnvelope,
  askToRevokeEnvelope,
  askForAddress,
  askForRefund,
  getRequest,
];

/** What `/mcp?tools=` offers. `shopping` is enough to find, price, buy and follow, and spares a model's context. */
export const TOOL_SETS: Record<ToolSet, SessionTool[]> = {
  all: TOOLS,
  shopping: [
    searchCatalog,
    getProduct,
    listAddressesTool,
    quoteCart,
    startPurchaseTool,
    getPurchase,
    cancelPurchaseTool,
  ],
};
