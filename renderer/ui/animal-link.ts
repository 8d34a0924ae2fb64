/** The page of a host's animal, opened at one of its samples and, after a scan, at that sample's tube. */
export function animalLink(hostUuid: string, at: { sampleId?: number; tubeId?: number | null } = {}): string {
  const query = new URLSearchParams()
  if (at.sampleId) query.set('amostra', String(at.sampleId))
  if (at.tubeId) query.set('tubo', String(at.tubeId))
  return `/animal/${hostUuid}${query.size > 0 ? `?${query}` : ''}`
}

export function isAnimalPage(): boolean {
  return window.location.hash.startsWith('#/animal/')
}
