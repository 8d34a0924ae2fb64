import { NativeSelect, SimpleGrid } from '@mantine/core'
import { BUILT_IN_VOCABULARIES } from '../../../electron/domain/catalogue/vocabularies.ts'
import {
  CHECKLIST_KINDS,
  checklistChoiceSchema,
  COLUMN_ROLES,
  rolesOf,
  type ChecklistChoice,
  type ChecklistPreview,
} from '../../../electron/domain/checklists/schemas.ts'
import { counted } from '../../../electron/domain/counts.ts'

const GROUPS = {
  taxa: { label: 'Classe, se a linha não informar', values: ['Mammalia', 'Aves', 'Reptilia', 'Amphibia'] },
  pathogens: {
    label: 'Categoria, se a linha não informar',
    values: BUILT_IN_VOCABULARIES.pathogen_category.map(({ code }) => code),
  },
}
const NONE = { value: '', label: 'Nenhuma' }

interface ChoiceFieldsProps {
  preview: ChecklistPreview
  choice: ChecklistPreview['choice']
  /** Another sheet or kind of list leaves out the rest, to be guessed again. */
  onChange: (choice: ChecklistChoice) => void
}

export function ChoiceFields({ preview: { sheets, headers }, choice, onChange }: ChoiceFieldsProps) {
  const { sheet, kind, columns, group } = choice
  const columnOptions = [NONE, ...headers.map(({ index, label }) => ({ value: String(index), label }))]
  return (
    <>
      <SimpleGrid cols={{ base: 1, sm: 3 }} spacing="sm">
        <NativeSelect
          label="Aba"
          value={sheet}
          data={sheets.map(({ name, rows }) => ({
            value: name,
            label: `${name} (${counted(rows, 'linha', 'linhas')})`,
          }))}
          onChange={({ currentTarget }) => onChange({ sheet: currentTarget.value })}
        />
        <NativeSelect
          label="Lista de"
          value={kind}
          data={Object.entries(CHECKLIST_KINDS).map(([value, label]) => ({ value, label }))}
          onChange={({ currentTarget }) =>
            onChange(checklistChoiceSchema.parse({ sheet, kind: currentTarget.value }))
          }
        />
        <NativeSelect
          label={GROUPS[kind].label}
          value={group ?? ''}
          data={[NONE, ...GROUPS[kind].values]}
          onChange={({ currentTarget }) => onChange({ ...choice, group: currentTarget.value || null })}
        />
      </SimpleGrid>
      <SimpleGrid
        role="group"
        aria-label="Colunas"
        cols={{ base: 2, md: 4 }}
        spacing="sm"
        verticalSpacing={6}
      >
        {rolesOf(kind).map((role) => (
          <NativeSelect
            key={role}
            size="xs"
            label={COLUMN_ROLES[role].label}
            value={String(columns[role] ?? '')}
            data={columnOptions}
            onChange={({ currentTarget: { value } }) =>
              onChange({
                ...choice,
                columns: { ...columns, [role]: value === '' ? undefined : Number(value) },
              })
            }
          />
        ))}
      </SimpleGrid>
    </>
  )
}
