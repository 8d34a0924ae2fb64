import { getCACertificates } from 'node:tls'

/**
 * The authorities to trust. Node's own default has those that it bundles and those of `NODE_EXTRA_CA_CERTS`, but not the
 * system's, which is where an institution installs its own.
 */
export function trustedAuthorities(): string[] {
  return [...new Set([...getCACertificates('default'), ...getCACertificates('system')])]
}
