import { z } from 'zod';
import { type Environment, httpUrlSetting, portSetting, readSettings } from '../../../domain/basics/settings';
import { Outage } from '../../../domain/basics/outage';
import { invalidField } from '../../../domain/basics/refusal';
import type { OutsideShop } from '../../../domain/merchants/outside';
import { type Outbound, outboundFrom } from '../../outbound';
import { Connection } from './connection';
import { locateShop } from './discovery';
import { Unusable } from './http';
import { Shelves } from './shelves';

const addressSettings = z.object({
  COUNTERSIGN_PUBLIC_URL: httpUrlSetting.optional(),
  COUNTERSIGN_PORT: portSetting(4000),
});

export function outsideShopsFrom(environment: Environment): OutsideShops {
  const { COUNTERSIGN_PUBLIC_URL: url, COUNTERSIGN_PORT: port } = readSettings(addressSettings, environment);
  return new OutsideShops(outboundFrom(environment), url ?? `http://127.0.0.1:${port}`);
}

/** A process's connections to the shops in the register. */
export class OutsideShops {
  private readonly connections = new Map<string, Connection>();
  private readonly shelves = new Map<string, { terms: string; shelves: Shelves }>();

  /** `publicUrl` is where shops can read our agent profile. */
  constructor(
    private readonly outbound: Outbound,
    private readonly publicUrl: string,
  ) {}

  /** The address to register a shop under. It is refused unless something can be bought there. */
  locate(url: string): Promise<string> {
    return locateShop(this.outbound, url).catch((error: unknown) => {
      if (error instanceof Outage) throw invalidField('url', `could not be checked. ${error.message}`);
      throw error instanceof Unusable ? invalidField('url', error.message) : error;
    });
  }

  connectionTo({ id, url }: OutsideShop): Connection {
    const connection =
      this.connections.get(`${id} ${url}`) ?? new Connection(this.outbound, url, this.publicUrl);
    this.connections.set(`${id} ${url}`, connection);
    return connection;
  }

  shelvesOf(shop: OutsideShop, profileUrl: string | null): Shelves {
    const terms = JSON.stringify([shop.url, shop.category, profileUrl]);
    const known = this.shelves.get(shop.id);
    if (known?.terms === terms) return known.shelves;
    const shelves = new Shelves(this.connectionTo(shop), shop, profileUrl);
    this.shelves.set(shop.id, { terms, shelves });
    return shelves;
  }
}
