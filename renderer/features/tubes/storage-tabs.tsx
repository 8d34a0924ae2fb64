import { Button, SegmentedControl } from '@mantine/core'
import { IconScan } from '@tabler/icons-react'
import { Link, useNavigate } from 'react-router-dom'

const TABS = {
  caixas: { label: 'Caixas', to: '/armazenamento' },
  freezers: { label: 'Freezers', to: '/armazenamento/freezers' },
  tubos: { label: 'Tubos', to: '/armazenamento/tubos' },
  enviados: { label: 'Enviados', to: '/armazenamento?enviados=' },
}

type Tab = keyof typeof TABS

export function StorageTabs({ current }: { current: Tab }) {
  const navigate = useNavigate()
  return (
    <>
      <Button
        variant="default"
        component={Link}
        to="/armazenamento/bancada"
        leftSection={<IconScan size={16} />}
      >
        Bancada
      </Button>
      <SegmentedControl<Tab>
        aria-label="O que mostrar"
        value={current}
        onChange={(tab) => void navigate(TABS[tab].to)}
        data={(Object.keys(TABS) as Tab[]).map((value) => ({ value, label: TABS[value].label }))}
      />
    </>
  )
}
