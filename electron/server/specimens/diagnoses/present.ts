import { type Actor, owns } from '../../store/visibility/actor.ts'
import { type Db, liveSamples } from '../../store/visibility/find.ts'
import { presentRow } from '../deposit/present-row.ts'
import { fromRow } from '../../store/rows/rows.ts'

export function liveDiagnoses(db: Db) {
  return liveSamples(db).innerJoin('diagnoses', 'diagnoses.sample_id', 'samples.id')
}

/** Runs a narrowed `liveDiagnoses`. Each one carries the base API's names for a list and for a detail, both. */
export async function presentDiagnoses(actor: Actor, diagnoses: ReturnType<typeof liveDiagnoses>) {
  const rows = await diagnoses
    .leftJoin('aliquots', 'aliquots.id', 'diagnoses.aliquot_id')
    .leftJoin('diagnoses as later', 'later.supersedes_id', 'diagnoses.id')
    .selectAll('diagnoses')
    .select(['samples.material_sample_id', 'hosts.owner_id', 'aliquots.material_entity'])
    .select('later.id as superseded_by')
    .orderBy('diagnoses.id')
    .execute()
  return rows.map((row) => ({
    ...presentRow('diagnosis', fromRow('diagnosis', row), owns(actor, row.owner_id)),
    amostra: row.sample_id,
    amostra_material_sample_id: row.material_sample_id,
    amostra_info: { id: row.sample_id, material_sample_id: row.material_sample_id },
    aliquota: row.aliquot_id,
    aliquota_numero: row.material_entity,
    aliquota_info: row.aliquot_id ? { id: row.aliquot_id, material_entity: row.material_entity } : null,
    run_uuid: owns(actor, row.owner_id) ? row.run_uuid : null,
    supersedes: row.supersedes_id,
    superseded_by: row.superseded_by,
    categoria_patogeno: row.target_pathogen,
    patogeno_alvo: row.patogeno_scientific_name,
    patogeno_nome: row.patogeno_scientific_name,
    resultado: row.sample_attribute,
    data_diagnostico: row.event_date,
    laboratorio: row.institution_name_input,
    instituicao_nome: row.institution_name_input,
    institution_id: row.institution_name_input ? { institution_code: row.institution_name_input } : null,
  }))
}

export function presentDiagnosesOf(db: Db, actor: Actor, sampleId: number) {
  return presentDiagnoses(actor, liveDiagnoses(db).where('samples.id', '=', sampleId))
}

export async function presentDiagnosis(db: Db, actor: Actor, id: number) {
  const [presented] = await presentDiagnoses(actor, liveDiagnoses(db).where('diagnoses.id', '=', id))
  return presented
}
