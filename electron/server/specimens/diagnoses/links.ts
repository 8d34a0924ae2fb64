import { TARGET_MISSING } from '../../../domain/diagnoses/schemas.ts'
import { type Actor, requireOwner } from '../../store/visibility/actor.ts'
import { type Db, findChild, findSample } from '../../store/visibility/find.ts'
import { fromRow, type Stored } from '../../store/rows/rows.ts'
import { deleteEntity, updateEntity } from '../../store/changes/apply.ts'
import { findEntity } from '../../store/rows/look-up.ts'
import type { Writer } from '../../store/changes/writer.ts'
import { invalid } from '../../platform/http/errors.ts'

export interface Target {
  sample_id: number
  aliquot_id: number | null
}

type Named = { aliquota_id_input?: number | null; material_sample_id_input?: string | null }

/** The caller's aliquot or sample that a request names, or the errors of one that names none. */
export async function findTarget(
  db: Db,
  actor: Actor,
  { aliquota_id_input: aliquotId, material_sample_id_input: code }: Named,
): Promise<Target | { errors: Record<string, string[]> }> {
  const refused = (field: string, message: string) => ({ errors: { [field]: [message] } })
  if (!aliquotId && !code) return refused('aliquota_id_input', TARGET_MISSING)
  const found = aliquotId
    ? await findChild(db, actor, 'aliquot', aliquotId)
    : await findSample(db, actor, code ?? '')
  if (!found) {
    return aliquotId
      ? refused('aliquota_id_input', `Alíquota ${aliquotId} não encontrada`)
      : refused('material_sample_id_input', `Amostra ${code} não encontrada.`)
  }
  requireOwner(actor, found.host.owner_id)
  if (code && code.trim() !== found.sample.material_sample_id)
    return refused('aliquota_id_input', `A alíquota escolhida não é da amostra ${code}.`)
  return { sample_id: found.sample.id, aliquot_id: aliquotId ?? null }
}

/** A test replaces only one of its own sample, and never one that descends from it. */
export async function requireSupersedable(
  db: Db,
  id: number,
  sampleId: number,
  selfId?: number,
): Promise<void> {
  const seen = new Set([selfId])
  for (let next: number | null = id; next !== null;) {
    const earlier: Stored<'diagnosis'> | undefined = await findEntity(db, 'diagnosis', next)
    if (earlier?.sample_id !== sampleId)
      throw invalid({ supersedes: ['Um teste só pode substituir outro da mesma amostra.'] })
    if (seen.has(earlier.id))
      throw invalid({ supersedes: ['Um teste não pode substituir a si mesmo, nem um que o substituiu.'] })
    seen.add(earlier.id)
    next = earlier.supersedes_id
  }
}

/** The test that replaced this one now replaces what this one did. */
export async function deleteDiagnosis(writer: Writer, diagnosis: Stored<'diagnosis'>): Promise<void> {
  const later = await writer.db
    .selectFrom('diagnoses')
    .selectAll()
    .where('supersedes_id', '=', diagnosis.id)
    .executeTakeFirst()
  await deleteEntity(writer, 'diagnosis', diagnosis)
  if (later)
    await updateEntity(writer, 'diagnosis', fromRow('diagnosis', later), {
      supersedes_id: diagnosis.supersedes_id,
    })
}
