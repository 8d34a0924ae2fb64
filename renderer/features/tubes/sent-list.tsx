import { Anchor, Badge, Paper, Table } from '@mantine/core'
import { IconTruck } from '@tabler/icons-react'
import { Link } from 'react-router-dom'
import { isBefore } from '../../../electron/domain/catalogue/warnings.ts'
import { today } from '../../../electron/domain/parse/date.ts'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { TubeLocation } from './tube-location.tsx'

export default function SentList() {
  const sent = useCall('tubes.list', { which: 'sent', filtro_responsavel: 'minhas' })
  return (
    <Paper withBorder p="xs">
      <Loaded query={sent}>
        {(tubes) =>
          tubes.length === 0 ? (
            <EmptyState
              icon={IconTruck}
              title="Nenhum envio em aberto"
              description="Os seus tubos enviados ficam aqui até a devolução ser registrada."
            />
          ) : (
            <Table
              aria-label="Tubos enviados"
              data={{
                head: ['Tubo', 'Espécie', 'Material', 'Prazo', 'Envio'],
                body: tubes.map((tube) => [
                  <Anchor key="code" component={Link} inherit to={`/registros?registro=${tube.record_id}`}>
                    {tube.code}
                  </Anchor>,
                  <em key="species">{tube.scientific_name}</em>,
                  tube.material,
                  tube.return_due_date && isBefore(tube.return_due_date, today()) ? (
                    <Badge key="late" color="red">
                      Atrasado
                    </Badge>
                  ) : tube.return_due_date ? (
                    'No prazo'
                  ) : (
                    'Sem prazo'
                  ),
                  <TubeLocation key="where" tube={tube} isOwner={tube.is_owner} />,
                ]),
              }}
            />
          )
        }
      </Loaded>
    </Paper>
  )
}
