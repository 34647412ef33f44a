import {
  archiveAddress,
  createAddress,
  listAddresses,
  makeDefaultAddress,
  readAddress,
} from '../../db/people/addresses';
import { pageOf, pageQuery } from '../../domain/basics/fields';
import { addressSchema, newAddressSchema } from '../../domain/people/address';
import { route } from '../basics/route';

export const addressRoutes = [
  route({
    method: 'post',
    path: '/v1/addresses',
    summary: 'Save a delivery address',
    permission: 'manage',
    body: newAddressSchema,
    status: 201,
    reply: addressSchema,
    handle: ({ db }, { caller, body }) => createAddress(db, caller.id, body),
  }),
  route({
    method: 'get',
    path: '/v1/addresses',
    summary: 'List saved addresses',
    permission: 'readOwn',
    query: pageQuery,
    reply: pageOf(addressSchema),
    handle: ({ db }, { query }) => listAddresses(db, query),
  }),
  route({
    method: 'get',
    path: '/v1/addresses/:id',
    summary: 'Read an address, archived or not',
    permission: 'readOwn',
    reply: addressSchema,
    handle: ({ db }, { id }) => readAddress(db, id),
  }),
  route({
    method: 'post',
    path: '/v1/addresses/:id/default',
    summary: 'Make an address the default',
    permission: 'manage',
    reply: addressSchema,
    handle: ({ db }, { caller, id }) => makeDefaultAddress(db, caller.id, id),
  }),
  route({
    method: 'delete',
    path: '/v1/addresses/:id',
    summary: 'Archive an address',
    permission: 'manage',
    reply: addressSchema,
    handle: ({ db }, { caller, id }) => archiveAddress(db, caller.id, id),
  }),
];
