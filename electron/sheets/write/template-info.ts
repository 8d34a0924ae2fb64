import { ENTITIES, type Entity, TEMPLATE_ENTITIES } from '../../domain/catalogue/entities.ts'
import { type Field, maxLength } from '../../domain/catalogue/field.ts'
import { labelWithUnit } from '../../domain/catalogue/format-field.ts'
import type { Vocabularies } from '../../domain/catalogue/vocabularies.ts'
import type { TemplateColumn, TemplateInfo } from '../../domain/exports/schemas.ts'
import { STATES } from '../../domain/places/states.ts'
import { sheetFields } from './table.ts'

/** By entity and field name, for the columns that link one sheet to another. */
const LINK_HINTS: Record<string, string> = {
  'host.catalog_number': 'Deixe em branco em um animal novo: o sistema cria o número.',
  'host.other_catalog_numbers':
    'O código do animal no seu laboratório, único na instituição e no projeto. Obrigatório quando não há número de catálogo.',
  'sample.hospedeiro': 'O ID Hospedeiro ou o número de catálogo do animal.',
  'sample.institution_code': 'Só é preciso quando duas instituições usam o mesmo ID Hospedeiro.',
  'sample.project': 'Só é preciso quando dois projetos usam o mesmo ID Hospedeiro.',
  'sample.material_sample_id':
    'O código da amostra no seu laboratório, ou o ID dado pelo sistema. É por ele que alíquotas e diagnósticos a citam.',
  'aliquot.material_sample_id': 'O mesmo código usado na aba Amostras, ou o da etiqueta do tubo.',
  'diagnosis.material_sample_id': 'O mesmo código usado na aba Amostras, ou o da etiqueta do tubo.',
  'diagnosis.material_entity': 'Deixe em branco se o teste foi feito direto na amostra.',
  'aliquot.tube_id': 'Deixe em branco em um tubo novo: o sistema cria o código.',
  'diagnosis.tube_id': 'Só é preciso quando a amostra tem duas alíquotas com o mesmo número.',
  'diagnosis.supersedes': 'Em um reteste, o ID do diagnóstico que este substitui.',
  'diagnosis.diagnostico_id': 'Deixe em branco em um teste novo: o sistema cria o ID.',
}

const TYPE_HINTS: Partial<Record<Field['type'], string>> = {
  id: 'Código. Zeros à esquerda são mantidos.',
  taxon: 'Nome científico, como Desmodus rotundus ou Artibeus sp.',
  uf: 'Sigla do estado.',
  municipality: 'Nome ou código IBGE. Escolha a UF antes para ver a lista.',
  date: 'dd/mm/aaaa. Se só souber o mês ou o ano: mm/aaaa ou aaaa.',
  position: 'Letra da linha e número da coluna, como B7.',
  integer: 'Número inteiro, a partir de 1.',
  latitude: 'Graus decimais, como -23,55, ou 23°33\'00"S.',
  longitude: 'Graus decimais, como -46,63, ou 46°38\'00"O.',
  boolean: 'Sim ou Não.',
  list: 'Um ou mais itens, separados por ponto e vírgula.',
}

function optionsOf(field: Field, vocabularies: Vocabularies): string[] | null {
  if (field.vocabulary) return vocabularies[field.vocabulary].map(({ label }) => label)
  if (field.type === 'uf') return STATES.map(({ uf }) => uf).sort()
  return field.type === 'boolean' ? ['Sim', 'Não'] : null
}

function hintOf(field: Field, options: string[] | null): string {
  if (field.type === 'number') return field.unit ? `Número, em ${field.unit}.` : 'Número.'
  return (
    TYPE_HINTS[field.type] ??
    (options ? `Uma opção: ${options.join('; ')}.` : `Texto de até ${maxLength(field)} caracteres.`)
  )
}

/** The columns that a person fills in: those of an export, less what only the system writes. */
export function templateColumns(
  entity: Entity,
  vocabularies: Vocabularies,
): (TemplateColumn & { field: Field })[] {
  return sheetFields(entity)
    .filter(([, field]) => !field.generated || field.type === 'id')
    .map(([name, field]) => {
      const required = field.required === 'import' || name === 'other_catalog_numbers'
      const options = optionsOf(field, vocabularies)
      const header = labelWithUnit(field) + (required ? ' *' : '')
      const hint = LINK_HINTS[`${entity}.${name}`] ?? hintOf(field, options)
      return { name, header, type: field.type, required, hint, options, field }
    })
}

export function templateInfo(vocabularies: Vocabularies): TemplateInfo {
  return {
    sheets: TEMPLATE_ENTITIES.map((entity) => ({
      name: ENTITIES[entity].sheet,
      key: ENTITIES[entity].key,
      columns: templateColumns(entity, vocabularies).map(({ field: _field, ...column }) => column),
    })),
  }
}
