import { Alert, Divider, Group, Image, Paper, Stack, Table, Text, Title } from '@mantine/core'
import {
  plainText,
  type PrintedDocument,
  type Section,
  type StyledText,
} from '../../../electron/domain/documents/document.ts'
import { DataTable } from '../../ui/data-table.tsx'

const LINES = { whiteSpace: 'pre-line', overflowWrap: 'break-word' } as const

function Styled({ text }: { text: StyledText }) {
  if (typeof text !== 'object') return text
  if (text.style === 'unbroken') return <span style={{ whiteSpace: 'nowrap' }}>{text.text}</span>
  return text.style === 'italic' ? <i>{text.text}</i> : <b>{text.text}</b>
}

function SectionView({ heading, facts, table, paragraphs }: Section) {
  return (
    <Stack gap={4}>
      {heading && <Title order={3}>{heading}</Title>}
      {facts?.map(([label, value]) => (
        <Text key={label} size="sm" style={LINES}>
          <b>{label}:</b>{' '}
          {plainText(value) ? (
            <Styled text={value} />
          ) : (
            <Text span inherit c="dimmed">
              a preencher
            </Text>
          )}
        </Text>
      ))}
      {table && (
        <DataTable aria-label={heading} head={table.head} fz="xs" highlightOnHover={false}>
          {table.rows.map((row, line) => (
            <Table.Tr key={line}>
              {row.map((cell, column) => (
                <Table.Td key={column} valign="top">
                  {cell.map((text, part) => (
                    <div key={part}>
                      <Styled text={text} />
                    </div>
                  ))}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </DataTable>
      )}
      {paragraphs?.map((text) => (
        <Text key={text} size="sm" style={LINES}>
          {text}
        </Text>
      ))}
    </Stack>
  )
}

/** A report or a support sheet, with the words that it has on paper. */
export function DocumentView({ document }: { document: PrintedDocument }) {
  const { letterhead, title, warning, sections, signature } = document
  return (
    <Paper component="article" aria-label={title} withBorder p="lg">
      <Stack gap="md">
        {letterhead && (
          <>
            <Group wrap="nowrap">
              {letterhead.logo && (
                <Image src={letterhead.logo} alt="" h={64} w="auto" maw={200} fit="contain" />
              )}
              <div>
                <Text fw={700}>{letterhead.name}</Text>
                <Text size="sm" style={LINES}>
                  {letterhead.details}
                </Text>
              </div>
            </Group>
            <Divider />
          </>
        )}
        <Title order={2}>{title}</Title>
        {warning && (
          <Alert color="red" p="xs">
            {warning}
          </Alert>
        )}
        {sections.map((section, index) => (
          <SectionView key={index} {...section} />
        ))}
        {signature && (
          <Text size="sm" ta="center" style={LINES}>
            {signature.join('\n')}
          </Text>
        )}
      </Stack>
    </Paper>
  )
}
