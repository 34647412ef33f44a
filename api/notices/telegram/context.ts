import type { Telegram } from '../../../gateways/telegram';
import type { ApiContext } from '../../basics/context';

export type BotContext = ApiContext & { telegram: Telegram };
