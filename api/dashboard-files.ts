import express, { Router } from 'express';
import { contentSecurityPolicy } from 'helmet';
import { join } from 'node:path';

const BUILT = join(__dirname, '..', 'dashboard');

/** Any path without a dot, outside the API's own prefixes, is a page: the app says if it has no such page. */
const PAGE = /^\/(?!(?:v1|mcp|oauth|pay|webhooks|assets|metrics)(?:\/|$))[^.]*$/;

const strictPolicy = contentSecurityPolicy({
  useDefaults: false,
  directives: {
    defaultSrc: ["'none'"],
    scriptSrc: ["'self'"],
    styleSrc: ["'self'"],
    fontSrc: ["'self'"],
    imgSrc: ["'self'"],
    connectSrc: ["'self'"],
    formAction: ["'self'"],
    baseUri: ["'none'"],
    frameAncestors: ["'none'"],
    requireTrustedTypesFor: ["'script'"],
  },
});

export function dashboardFiles(): Router {
  return Router()
    .use('/assets', express.static(join(BUILT, 'assets'), { immutable: true, maxAge: '1y' }))
    .get(PAGE, strictPolicy, (_request, response) => {
      response.set({ 'cache-control': 'no-cache', 'x-frame-options': 'DENY' });
      response.sendFile('index.html', { root: BUILT, cacheControl: false });
    });
}
