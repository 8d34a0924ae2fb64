import { SegmentedControl, Text } from '@mantine/core'
import { useElementSize } from '@mantine/hooks'
import { type ReactNode, useState } from 'react'
import type { FigureTable } from '../../ui/figures/figure.ts'
import { SaveFigure } from '../../ui/figures/save-figure.tsx'
import { Panel } from '../../ui/page.tsx'
import classes from './figure-panel.module.css'
import type { View } from './figures.tsx'

export const TABLE = 'Tabela'

export function EmptyPanel({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Panel title={title}>
      <Text size="sm" c="dimmed" py="lg" ta="center">
        {children}
      </Text>
    </Panel>
  )
}

function Drawn({ view, title }: { view: View; title: string }) {
  const { ref, width } = useElementSize()
  return (
    <div
      ref={ref}
      role="img"
      aria-label={`Figura: ${title}. Os números estão em ${TABLE}.`}
      className={classes.drawn}
    >
      {width > 0 && view.draw('pt', Math.floor(width))}
    </div>
  )
}

interface FigurePanelProps {
  title: string
  views: [View, ...View[]]
  table: FigureTable
  /** The label of the view to open on. */
  first?: string
  controls?: ReactNode
  /** Hold for the table and the figures alike. */
  remarks?: string[]
  /** What the table's marks mean. */
  marks?: string[]
  /** The table on screen. */
  children: ReactNode
}

/** Some numbers as figures and as a table, and their saving. */
export function FigurePanel({
  title,
  views,
  table,
  first,
  controls,
  remarks = [],
  marks = [],
  children,
}: FigurePanelProps) {
  const [chosen, setChosen] = useState(first)
  const view = views.find(({ label }) => label === chosen) ?? views[0]
  const asTable = chosen === TABLE
  const notes = [...remarks, ...(asTable ? marks : view.notes)].filter(Boolean).join(' ')
  const actions = (
    <>
      {controls}
      <SegmentedControl
        size="xs"
        aria-label={`Como mostrar: ${title}`}
        data={[...views.map(({ label }) => label), TABLE]}
        value={asTable ? TABLE : view.label}
        onChange={setChosen}
      />
      <SaveFigure title={title} figure={view} table={table} />
    </>
  )
  return (
    <Panel title={title} actions={actions}>
      {asTable ? children : <Drawn view={view} title={title} />}
      {notes && (
        <Text size="xs" c="dimmed">
          {notes}
        </Text>
      )}
    </Panel>
  )
}
