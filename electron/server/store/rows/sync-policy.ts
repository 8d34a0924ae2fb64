import type { Kind } from './rows.ts'

/**
 * - `record`: travels both ways, with its host.
 * - `shared`: travels both ways, to every copy.
 * - `group`: travels both ways, to the copies of those who work with its maker.
 * - `listed`: goes to every copy, which cannot change it.
 * - `lab`: stays at the lab. A copy refuses to write one.
 */
type Policy = 'record' | 'shared' | 'group' | 'listed' | 'lab'

/** What a field copy does with each kind of row. A row comes after those that it names. */
export const POLICY: Record<Kind, Policy> = {
  institution: 'shared',
  pathogen: 'shared',
  laboratory: 'listed',
  box: 'shared',
  box_check: 'shared',
  label_batch: 'group',
  host: 'record',
  sample: 'record',
  aliquot: 'record',
  diagnosis: 'record',
  tube_event: 'record',
  attachment: 'record',
  freezer_failure: 'lab',
  shipment: 'lab',
  shipment_item: 'lab',
  recipient: 'lab',
  sample_request: 'lab',
  requested_sample: 'lab',
  assay: 'lab',
  run: 'lab',
  pool: 'lab',
  pool_member: 'lab',
  pool_result: 'lab',
  letterhead: 'lab',
  result_report: 'lab',
  reported_test: 'lab',
  permit: 'lab',
  finding: 'lab',
  package: 'lab',
  package_tube: 'lab',
  shipment_reply: 'lab',
  partner_result: 'lab',
}

/** Parents first. */
export const SYNCED = (Object.keys(POLICY) as Kind[]).filter((kind) => POLICY[kind] !== 'lab')

export function travelsUp(kind: Kind): boolean {
  return POLICY[kind] !== 'lab' && POLICY[kind] !== 'listed'
}
