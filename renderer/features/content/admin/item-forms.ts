import {
  COUNCIL_ROLES,
  type Item,
  type ItemKind,
  LANGUAGES,
  LOGO_ROLES,
} from '../../../../electron/domain/content/schemas.ts'
import { formatDate } from '../../../../electron/domain/parse/date.ts'

export interface ItemField {
  name: string
  label: string
  required?: boolean
  long?: boolean
  placeholder?: string
  options?: Record<string, string>
}

interface ItemForm {
  tab: string
  /** As in 'Adicionar vídeo'. */
  noun: string
  /** Where the items show. */
  hint: string
  fields: ItemField[]
}

const TITLE = { name: 'name', label: 'Título', required: true }
const DESCRIPTION = { name: 'description', label: 'Descrição', long: true }

export const ITEM_FORMS: Record<ItemKind, ItemForm> = {
  member: {
    tab: 'Conselho',
    noun: 'integrante',
    hint: 'Os integrantes ocupam os assentos da página Sobre. Um assento vago mostra só a função.',
    fields: [
      { name: 'name', label: 'Nome', required: true },
      { name: 'role', label: 'Função', options: COUNCIL_ROLES },
      { name: 'institution', label: 'Instituição' },
    ],
  },
  video: {
    tab: 'Vídeos',
    noun: 'vídeo',
    hint: 'Aparecem na aba Canal de Guias e Apoio, e abrem no navegador.',
    fields: [
      TITLE,
      { name: 'url', label: 'Endereço', required: true, placeholder: 'https://' },
      DESCRIPTION,
      { name: 'date', label: 'Data', placeholder: 'dd/mm/aaaa' },
      { name: 'duration', label: 'Duração', placeholder: '12:30' },
      { name: 'views', label: 'Visualizações' },
    ],
  },
  document: {
    tab: 'Documentos',
    noun: 'documento',
    hint: 'Aparecem na aba Material de Apoio de Guias e Apoio. Qualquer pessoa pode abri-los, mesmo sem login.',
    fields: [TITLE, { name: 'language', label: 'Idioma', options: LANGUAGES }, DESCRIPTION],
  },
  logo: {
    tab: 'Logotipos',
    noun: 'logotipo',
    hint: 'Aparecem no rodapé de todas as páginas.',
    fields: [
      { name: 'name', label: 'Instituição', required: true },
      { name: 'role', label: 'Papel', options: LOGO_ROLES },
      { name: 'url', label: 'Site', placeholder: 'https://' },
    ],
  },
}

/** An item's fields as they are typed; with no item, a blank form. */
export function typedValues(kind: ItemKind, item?: Item): Record<string, string> {
  const stored: Record<string, unknown> = item ?? {}
  return Object.fromEntries(
    ITEM_FORMS[kind].fields.map(({ name, options = {} }) => {
      const value = stored[name]
      if (typeof value !== 'string') return [name, Object.keys(options)[0] ?? '']
      return [name, name === 'date' && value ? formatDate(value) : value]
    }),
  )
}

/** All but its name, on one line. */
export function describeItem(item: Item): string {
  const values = typedValues(item.kind, item)
  const shown = ITEM_FORMS[item.kind].fields
    .filter(({ name }) => name !== 'name')
    .map(({ name, options }) => options?.[values[name] ?? ''] ?? values[name])
  return [...shown, item.file?.name].filter(Boolean).join(' · ')
}
