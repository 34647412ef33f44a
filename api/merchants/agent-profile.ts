import { notFound } from '../../domain/basics/refusal';
import { AGENT_PROFILE_PATH } from '../../domain/merchants/outside';
import { agentProfile } from '../../domain/merchants/ucp/profile';
import { UCP_VERSIONS } from '../../domain/merchants/ucp/protocol';
import { route } from '../basics/route';

export const agentProfileRoute = route({
  method: 'get',
  path: `${AGENT_PROFILE_PATH}/:id`,
  summary: 'Read the profile that Countersign shows to outside shops, for the UCP release of this date',
  permission: 'anyone',
  handle({ keyring }, { id, response }) {
    const version = UCP_VERSIONS.find((known) => known === id);
    if (!version) throw notFound('release of UCP');
    response.set('cache-control', 'public, max-age=3600').json(agentProfile(version, keyring.ap2Key.jwk));
  },
});
