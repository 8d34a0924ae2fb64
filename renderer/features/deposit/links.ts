/** The deposit page at a new sample of a saved host. */
export function addSampleLink(hostId: number): string {
  return `/hospedeiro?hospedeiro=${hostId}`
}

/** A test run that starts with the tubes of these records. */
export function testRunLink(recordIds: readonly number[] = []): string {
  return recordIds.length > 0 ? `/corrida?registros=${recordIds.join(',')}` : '/corrida'
}
