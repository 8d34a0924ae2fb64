import { ActionIcon, Box, Group, Stack, Table, Text, Tooltip, VisuallyHidden } from '@mantine/core'
import { IconPlus, IconX } from '@tabler/icons-react'
import { useState } from 'react'
import { columnLetter } from '../../../../electron/domain/imports/cell-place.ts'
import type { ColumnUse, SheetMapping } from '../../../../electron/domain/imports/mapping.ts'
import type { SheetOutline } from '../../../../electron/domain/imports/outline.ts'
import classes from '../imports.module.css'
import { Pager } from '../../../ui/pager.tsx'
import { SheetSettings } from './sheet-settings.tsx'
import { UseEditor } from './use-editor.tsx'
import { WordsEditor } from './words-editor.tsx'

const PAGE_SIZE = 80

export interface SheetProps {
  fileId: string
  sheet: SheetMapping
  outline: SheetOutline
  onChange: (sheet: SheetMapping) => void
}

/** Each column of one sheet with its sample values and its uses, beside what holds for the whole sheet. */
export function SheetEditor(props: SheetProps) {
  const { fileId, sheet, outline, onChange } = props
  const [page, setPage] = useState(1)
  const [translating, setTranslating] = useState<number | null>(null)

  function setUse(index: number, ...replacement: ColumnUse[]): void {
    onChange({ ...sheet, columns: sheet.columns.toSpliced(index, 1, ...replacement) })
  }

  const translated = translating === null ? undefined : sheet.columns[translating]
  const words = translating !== null && (translated?.as === 'field' || translated?.as === 'test') && (
    <WordsEditor
      key={translating}
      fileId={fileId}
      sheet={sheet}
      use={translated}
      onChange={(use) => setUse(translating, use)}
      onClose={() => setTranslating(null)}
    />
  )

  const rows = outline.columns
    .slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE)
    .map(({ column, header, samples }) => {
      const name = header || `coluna ${columnLetter(column)}`
      const unused: ColumnUse = { header, column, as: 'ignore' }
      const own = [...sheet.columns.entries()].filter(([, use]) => use.column === column)
      const uses = own.length > 0 ? own : [[sheet.columns.length, unused] as const]
      return (
        <Table.Tr key={column} style={{ verticalAlign: 'top' }}>
          <Table.Th scope="row" fw={600} pt={9} style={{ overflowWrap: 'anywhere' }}>
            <Text span size="xs" c="dimmed" mr={6}>
              {columnLetter(column)}
            </Text>{' '}
            {header || '(sem cabeçalho)'}
          </Table.Th>
          <Table.Td pt={10}>
            <Text size="xs" c="dimmed" truncate title={samples.join('\n')}>
              {samples.join(' · ') || '(vazia)'}
            </Text>
          </Table.Td>
          <Table.Td>
            <Stack gap={4}>
              {uses.map(([index, use], position) => (
                <Group key={position} gap={6} wrap="nowrap" align="flex-start">
                  <UseEditor
                    fileId={fileId}
                    sheet={sheet}
                    use={use}
                    name={position === 0 ? name : `${name} (uso ${position + 1})`}
                    onChange={(changed) => setUse(index, changed)}
                    onTranslate={() => setTranslating(index)}
                  />
                  {position > 0 ? (
                    <ActionIcon
                      variant="subtle"
                      color="gray"
                      aria-label={`Remover o uso ${position + 1} de ${name}`}
                      onClick={() => setUse(index)}
                    >
                      <IconX size={15} />
                    </ActionIcon>
                  ) : (
                    use.as !== 'ignore' && (
                      <Tooltip label="Usar a coluna em mais um campo">
                        <ActionIcon
                          variant="subtle"
                          color="gray"
                          aria-label={`Usar ${name} em mais um campo`}
                          onClick={() => setUse(sheet.columns.length, unused)}
                        >
                          <IconPlus size={15} />
                        </ActionIcon>
                      </Tooltip>
                    )
                  )}
                </Group>
              ))}
            </Stack>
          </Table.Td>
        </Table.Tr>
      )
    })

  return (
    <>
      <Box className={classes.pane} flex={1}>
        <Table stickyHeader layout="fixed" verticalSpacing={4} miw={800}>
          <Table.Caption m={0}>
            <VisuallyHidden>Colunas da aba {sheet.name}</VisuallyHidden>
          </Table.Caption>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={170}>Coluna</Table.Th>
              <Table.Th>Exemplos</Table.Th>
              <Table.Th w={500}>Importar como</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>{rows}</Table.Tbody>
        </Table>
        <Pager page={page} total={Math.ceil(outline.columns.length / PAGE_SIZE)} onChange={setPage} />
      </Box>
      <Box className={classes.pane} w={350} flex="none" p="sm">
        {words || <SheetSettings {...props} />}
      </Box>
    </>
  )
}
