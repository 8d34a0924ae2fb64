import { Tabs } from '@mantine/core'
import { itemsOf, TEXT_NAMES } from '../../../../electron/domain/content/schemas.ts'
import { Panel } from '../../../ui/page.tsx'
import { Loaded } from '../../../ui/states.tsx'
import { useCall } from '../../../ui/use-call.ts'
import { LEGAL_TEXTS } from '../legal-texts.ts'
import { ITEM_FORMS } from './item-forms.ts'
import { ItemList } from './item-list.tsx'
import { TextForm } from './text-form.tsx'

const KINDS = ['member', 'video', 'document', 'logo'] as const

export default function ContentSection() {
  const query = useCall('content.get', undefined)
  return (
    <Panel
      title="Páginas públicas"
      description="O que você põe aqui é visto por qualquer pessoa, mesmo sem login."
    >
      <Loaded query={query}>
        {(content) => (
          <Tabs defaultValue="member" keepMounted={false}>
            <Tabs.List mb="sm">
              {KINDS.map((kind) => (
                <Tabs.Tab key={kind} value={kind}>
                  {ITEM_FORMS[kind].tab}
                </Tabs.Tab>
              ))}
              {TEXT_NAMES.map((name) => (
                <Tabs.Tab key={name} value={name}>
                  {name === 'contact_email' ? 'Contato' : LEGAL_TEXTS[name].title}
                </Tabs.Tab>
              ))}
            </Tabs.List>
            {KINDS.map((kind) => (
              <Tabs.Panel key={kind} value={kind}>
                <ItemList kind={kind} items={itemsOf(content, kind)} />
              </Tabs.Panel>
            ))}
            {TEXT_NAMES.map((name) => (
              <Tabs.Panel key={name} value={name}>
                <TextForm name={name} stored={content.texts[name]} />
              </Tabs.Panel>
            ))}
          </Tabs>
        )}
      </Loaded>
    </Panel>
  )
}
