import { splitTubeId } from '../catalogue/codes.ts'

/**
 * How a sample's tube is called: "#2". Where two installations each made an aliquot 2, one of them is "#2-R4TW", as its
 * label ends. `id` names the tube among its sample's `tubes`.
 */
export function tubeNumber(
  number: number | null,
  id: number | null | undefined,
  tubes: readonly { id: number | null; material_entity: number | null; tube_id: string | null }[],
): string {
  const twins = tubes.filter((tube) => tube.material_entity === number)
  const site = twins.length > 1 && splitTubeId(twins.find((tube) => tube.id === id)?.tube_id ?? '')?.site
  return `#${number ?? '?'}${site ? `-${site}` : ''}`
}
