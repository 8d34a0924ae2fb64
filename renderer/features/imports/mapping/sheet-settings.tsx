import { Badge, Button, Group, MultiSelect, Select, Stack, Text, Title } from '@mantine/core'
import type { ReactNode } from 'react'
import { ENTITIES } from '../../../../electron/domain/catalogue/entities.ts'
import { columnLetter } from '../../../../electron/domain/imports/cell-place.ts'
import { entitiesOf, type SheetMapping } from '../../../../electron/domain/imports/mapping.ts'
import { counted, formatCount } from '../../../../electron/domain/counts.ts'
import { useCall } from '../../../ui/use-call.ts'
import { matchingOptions } from '../value-input.tsx'
import { chosenUse, rowsPart } from './column-choices.ts'
import { FixedValues } from './fixed-values.tsx'
import type { SheetProps } from './sheet-editor.tsx'

const NAMES_SHOWN = 12

function Block({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  return (
    <Stack component="section" aria-label={title} gap={6}>
      <div>
        <Title order={3}>{title}</Title>
        <Text size="xs" c="dimmed">
          {hint}
        </Text>
      </div>
      {children}
    </Stack>
  )
}

type Only = NonNullable<SheetMapping['only']>

function FilterValues({ fileId, sheet, only, onChange }: SheetProps & { only: Only }) {
  const { data = [] } = useCall(
    'imports.values',
    {
      fileId,
      sheet: rowsPart({ ...sheet, only: undefined }),
      use: { header: only.header, column: only.column, as: 'ignore' },
    },
    { staleTime: Infinity, gcTime: 0 },
  )
  const absent = only.values.filter((value) => !data.some(({ text }) => text === value))
  return (
    <MultiSelect
      size="xs"
      searchable
      hidePickedOptions
      limit={100}
      label="Valores aceitos"
      description="As linhas com qualquer outro valor ficam de fora."
      data={[
        ...data.map(({ text, rows }) => ({ value: text, label: `${text} (${formatCount(rows)})` })),
        ...absent,
      ]}
      filter={matchingOptions}
      value={only.values}
      onChange={(values) => onChange({ ...sheet, only: { ...only, values } })}
    />
  )
}

export function SheetSettings(props: SheetProps) {
  const { sheet, outline, onChange } = props
  const entities = entitiesOf(sheet)
  const used = new Set(sheet.columns.filter((use) => use.as !== 'ignore').map(({ column }) => column))
  const unused = outline.columns.filter(({ column, samples }) => !used.has(column) && samples.length > 0)
  const names = unused.map(({ column, header }) => header || columnLetter(column))

  function keepUnused(choice: 'extra' | 'notes'): void {
    const others = sheet.columns.filter((use) => !unused.some(({ column }) => column === use.column))
    onChange({ ...sheet, columns: [...others, ...unused.map((column) => chosenUse(column, choice, sheet))] })
  }

  function filterBy(value: string | null): void {
    const source = outline.columns.find(({ column }) => String(column) === value)
    onChange({ ...sheet, only: source && { header: source.header, column: source.column, values: [] } })
  }

  return (
    <Stack gap="md">
      <Block title="Cada linha descreve">
        <Group gap={4}>
          {entities.map((entity) => (
            <Badge key={entity}>{ENTITIES[entity].label}</Badge>
          ))}
          {entities.length === 0 && <Text size="sm">Nada ainda: nenhuma coluna tem um campo.</Text>}
        </Group>
      </Block>
      <Block title="Valores fixos" hint="Para o que a planilha não traz. Valem também nas células em branco.">
        <FixedValues {...props} />
      </Block>
      {unused.length > 0 && (
        <Block title={`${counted(unused.length, 'coluna')} de fora`}>
          <Text size="xs" style={{ overflowWrap: 'anywhere' }}>
            {names.slice(0, NAMES_SHOWN).join(', ')}
            {names.length > NAMES_SHOWN && ` e mais ${names.length - NAMES_SHOWN}`}
          </Text>
          <Group gap={4} grow preventGrowOverflow={false}>
            <Button size="xs" px={4} variant="default" onClick={() => keepUnused('extra')}>
              Guardar em outros dados
            </Button>
            <Button size="xs" px={4} variant="default" onClick={() => keepUnused('notes')}>
              Guardar nas observações
            </Button>
          </Group>
        </Block>
      )}
      <Block title="Só algumas linhas">
        <Select
          size="xs"
          searchable
          clearable
          clearButtonProps={{ 'aria-label': 'Remover o filtro' }}
          aria-label="Filtrar pela coluna"
          placeholder="Todas as linhas; ou filtre por uma coluna"
          data={outline.columns.map(({ column, header }) => ({
            value: String(column),
            label: `${columnLetter(column)}: ${header}`,
          }))}
          filter={matchingOptions}
          comboboxProps={{ keepMounted: false }}
          value={sheet.only ? String(sheet.only.column) : null}
          onChange={filterBy}
        />
        {sheet.only && <FilterValues {...props} only={sheet.only} />}
      </Block>
    </Stack>
  )
}
