import { Box, Button, Menu, Table, Text } from '@mantine/core'
import { IconDownload } from '@tabler/icons-react'
import { type ReactNode, useRef, useState } from 'react'
import { call } from '../../ui/call.ts'
import { formatCount } from '../../ui/format.ts'
import { notifyError, notifySaved } from '../../ui/notify.tsx'
import { Panel } from '../../ui/page.tsx'
import { type ChartContent, chartFile, type ChartFormat } from './chart-file.ts'

const FORMATS: { format: ChartFormat; label: string }[] = [
  { format: 'png', label: 'Imagem (PNG)' },
  { format: 'svg', label: 'Imagem vetorial (SVG)' },
  { format: 'csv', label: 'Dados (CSV)' },
]

interface ChartPanelProps extends ChartContent {
  fileName: string
  note?: string
  /** Holds for the table too, where the note is about the chart alone. */
  remark?: string
  empty: string
  children: ReactNode
}

/** A chart, its numbers as a table, and its saving. */
export function ChartPanel({ fileName, note, remark, empty, children, ...content }: ChartPanelProps) {
  const { title, head, rows } = content
  const frame = useRef<HTMLDivElement>(null)
  const [asTable, setAsTable] = useState(false)

  async function save(format: ChartFormat): Promise<void> {
    const chart = frame.current?.querySelector<SVGSVGElement>('svg.recharts-surface') ?? null
    const bytes = await chartFile(format, chart, content)
    const file = await call('records.saveChart', { name: fileName, format, content: bytes })
    if (file) notifySaved(file)
  }

  const actions = rows.length > 0 && (
    <>
      <Button variant="subtle" size="compact-sm" onClick={() => setAsTable(!asTable)}>
        {asTable ? 'Ver gráfico' : 'Ver tabela'}
      </Button>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button
            variant="default"
            size="compact-sm"
            aria-label={`Salvar: ${title}`}
            leftSection={<IconDownload size={14} />}
          >
            Salvar
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          {FORMATS.map(({ format, label }) => (
            <Menu.Item
              key={format}
              disabled={asTable && format !== 'csv'}
              onClick={() =>
                void save(format).catch((error: unknown) => notifyError(error, 'Erro ao salvar o gráfico'))
              }
            >
              {label}
            </Menu.Item>
          ))}
        </Menu.Dropdown>
      </Menu>
    </>
  )

  if (rows.length === 0) {
    return (
      <Panel title={title}>
        <Text size="sm" c="dimmed" py="lg" ta="center">
          {empty}
        </Text>
      </Panel>
    )
  }
  const body = asTable
    ? rows.map((row) => row.map((cell) => (typeof cell === 'number' ? formatCount(cell) : cell)))
    : []
  return (
    <Panel title={title} actions={actions}>
      {asTable ? (
        <Box role="group" aria-label={title} tabIndex={0} mah={340} style={{ overflowY: 'auto' }}>
          <Table fz="xs" verticalSpacing={4} stickyHeader data={{ head, body }} />
        </Box>
      ) : (
        <div ref={frame} role="img" aria-label={`Gráfico: ${title}. Os números estão em Ver tabela.`}>
          {children}
        </div>
      )}
      {remark && (
        <Text size="xs" c="dimmed">
          {remark}
        </Text>
      )}
      {note && !asTable && (
        <Text size="xs" c="dimmed">
          {note}
        </Text>
      )}
    </Panel>
  )
}
