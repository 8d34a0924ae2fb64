import { type Fields, MUNICIPALITY, REMARKS, UF, UUID } from './field.ts'

export const INSTITUTION_FIELDS = {
  uuid: UUID,
  institution_code: {
    type: 'text',
    label: 'Instituição',
    formName: 'instituicao',
    headers: ['sigla', 'código'],
    required: 'import',
    missing: 'Instituição é obrigatória',
  },
  name: { type: 'text', label: 'Nome por extenso', headers: ['nome'] },
  state_province: UF,
  municipality: MUNICIPALITY,
  ...REMARKS,
} as const satisfies Fields

export const PATHOGEN_FIELDS = {
  uuid: UUID,
  scientific_name: {
    type: 'text',
    label: 'Nome científico',
    headers: ['patógeno'],
    required: 'import',
    missing: 'Nome científico é obrigatório',
  },
  type: {
    type: 'enum',
    vocabulary: 'pathogen_category',
    label: 'Categoria',
    headers: ['tipo', 'categoria do patógeno'],
    required: 'form',
    missing: 'Categoria do patógeno é obrigatória',
  },
  vernacular_name: { type: 'text', label: 'Nome comum ou doença', headers: ['nome comum', 'doença'] },
  /** The name of the genus, family or other group that includes it. */
  parent_name: { type: 'text', label: 'Pertence a', headers: ['grupo superior', 'táxon superior'] },
  ...REMARKS,
} as const satisfies Fields

export const LABORATORY_FIELDS = {
  uuid: UUID,
  laboratorio: {
    type: 'text',
    label: 'Laboratório',
    headers: ['nome'],
    required: 'import',
    missing: 'Nome do laboratório é obrigatório',
  },
  contato1: { type: 'text', label: 'E-mail' },
  contato2: { type: 'id', label: 'Telefone' },
  hospedeiro: { type: 'list', label: 'Hospedeiros atendidos', headers: ['hospedeiros'] },
  amostra: { type: 'list', label: 'Tipos de amostra', headers: ['amostras'] },
  patogeno: { type: 'list', label: 'Patógenos testados', headers: ['patógenos'] },
  state_province: UF,
  municipality: MUNICIPALITY,
  ...REMARKS,
} as const satisfies Fields
