import { SegmentedControl } from '@mantine/core'
import { useNavigate } from 'react-router-dom'

const TABS = { corridas: 'Corridas', ensaios: 'Ensaios', pools: 'Pools', laudos: 'Laudos' }

export function RunTabs({ current }: { current: keyof typeof TABS }) {
  const navigate = useNavigate()
  return (
    <SegmentedControl<string>
      aria-label="O que mostrar"
      value={current}
      onChange={(tab) => void navigate(`/${tab}`)}
      data={Object.entries(TABS).map(([value, label]) => ({ value, label }))}
    />
  )
}
