import '@mantine/core/styles.css'
import { Button, MantineProvider } from '@mantine/core'
import { createRoot } from 'react-dom/client'
import { useAnnounceUsable } from '../../../renderer/ui/use-announce-usable.ts'

function Empty() {
  useAnnounceUsable()
  return <Button>Vazio</Button>
}

createRoot(document.getElementById('root')).render(
  <MantineProvider>
    <Empty />
  </MantineProvider>,
)
