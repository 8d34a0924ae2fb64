import { Alert, Anchor, Button, List } from '@mantine/core'
import { Link, useParams } from 'react-router-dom'
import { newReportLink, reportLink, REPORTS_PAGE } from '../../../electron/domain/result-reports/schemas.ts'
import { counted, formatInstant } from '../../ui/format.ts'
import { Page } from '../../ui/page.tsx'
import { Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { DocumentButtons } from '../documents/document-buttons.tsx'
import { DocumentView } from '../documents/document-view.tsx'

const LISTED_CHANGES = 10

function Changes({ changes }: { changes: string[] }) {
  if (changes.length === 0) return null
  const more = changes.length - LISTED_CHANGES
  return (
    <Alert color="red" title="Os resultados mudaram depois da emissão">
      <List size="sm" mb={4}>
        {changes.slice(0, LISTED_CHANGES).map((change) => (
          <List.Item key={change}>{change}</List.Item>
        ))}
        {more > 0 && <List.Item>E mais {counted(more, 'mudança')}.</List.Item>}
      </List>
      O laudo abaixo continua como foi emitido. Use Corrigir laudo para emitir uma nova versão.
    </Alert>
  )
}

export default function ReportPage() {
  const { uuid = '' } = useParams()
  return (
    <Loaded query={useCall('resultReports.read', { uuid }, { gcTime: 0 })}>
      {({ number, issued_at, replaces, replaced_by, changes, document }) => (
        <Page
          width={1100}
          title={number}
          description={
            <>
              Emitido em {formatInstant(issued_at)}
              {replaces && (
                <>
                  {' · '}
                  <Anchor component={Link} inherit underline="always" to={reportLink(replaces.uuid)}>
                    Versão anterior
                  </Anchor>
                </>
              )}
            </>
          }
          actions={
            <>
              <Button variant="default" component={Link} to={REPORTS_PAGE}>
                Todos os laudos
              </Button>
              <DocumentButtons source={{ kind: 'report', uuid }} />
              {replaced_by ? (
                <Button component={Link} to={reportLink(replaced_by.uuid)}>
                  Abrir a nova versão
                </Button>
              ) : (
                <Button
                  component={Link}
                  to={newReportLink({ replaces: uuid })}
                  variant={changes.length > 0 ? 'filled' : 'default'}
                >
                  Corrigir laudo
                </Button>
              )}
            </>
          }
        >
          <Changes changes={changes} />
          <DocumentView document={document} />
        </Page>
      )}
    </Loaded>
  )
}
