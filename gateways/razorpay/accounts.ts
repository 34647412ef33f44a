import { Outage } from '../../domain/basics/outage';
import type { RazorpaySettings } from '../../domain/basics/settings';
import type { KeySecrets, PaymentDetails } from '../../domain/merchants/payment-details';
import type { Vault } from '../vault';

interface StoredAccount {
  digest: string;
  details: PaymentDetails;
  sealedSecrets: string | null;
}

/** Merchants' own Razorpay accounts. They are reached as the installation's is, with other keys. */
export class RazorpayAccounts {
  constructor(
    private readonly installation: RazorpaySettings,
    private readonly vault: Vault,
  ) {}

  seal(secrets: KeySecrets, digest: string): string {
    return this.vault.seal(JSON.stringify(secrets), digest);
  }

  /** Null if its secrets cannot be opened. */
  find({ digest, details: { keyId }, sealedSecrets }: StoredAccount): RazorpaySettings | null {
    const opened = sealedSecrets && this.vault.open(sealedSecrets, digest);
    if (!keyId || !opened) return null;
    const { keySecret, webhookSecret } = JSON.parse(opened) as KeySecrets;
    const webhookSecrets = webhookSecret ? [webhookSecret] : [];
    return { ...this.installation, keyId, keySecret, webhookSecrets, payoutAccount: null };
  }

  settingsOf(account: StoredAccount): RazorpaySettings {
    const settings = this.find(account);
    if (settings) return settings;
    const advice = 'Restore secrets.key from a backup, or enter them again.';
    throw new Outage('razorpay', `The secrets of ${account.details.keyId} cannot be opened. ${advice}`);
  }
}
