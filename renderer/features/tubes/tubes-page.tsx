import { Box, Button, Group, NavLink, Paper, Text, TextInput } from '@mantine/core'
import { IconBox, IconPlus, IconSearch } from '@tabler/icons-react'
import { useState } from 'react'
import { Link, useNavigate, useSearchParams } from 'react-router-dom'
import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { describePlace } from '../../../electron/domain/tubes/grid.ts'
import {
  type Box as StoredBox,
  type BoxAddress,
  boxAddressSchema,
} from '../../../electron/domain/tubes/schemas.ts'
import { fold } from '../../../electron/domain/text.ts'
import { Page } from '../../ui/page.tsx'
import { EmptyState, Loaded } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { BoxDialog } from './box-dialog.tsx'
import { BoxView } from './box-view.tsx'
import { boxLink } from './links.ts'
import SentList from './sent-list.tsx'
import { StorageTabs } from './storage-tabs.tsx'
import classes from './tubes.module.css'

const MAX_SHOWN = 300

function BoxList({ boxes, open }: { boxes: StoredBox[]; open?: BoxAddress }) {
  const [search, setSearch] = useState('')
  const words = fold(search).split(' ')
  const found = boxes.filter((box) => words.every((word) => fold(describePlace(box)).includes(word)))
  const shelves = Map.groupBy(found.slice(0, MAX_SHOWN), (box) => fold(describePlace({ ...box, box: null })))
  return (
    <Paper component="nav" aria-label="Caixas" withBorder p="xs" w={250} flex="none">
      <TextInput
        aria-label="Buscar caixa"
        placeholder="Buscar caixa"
        leftSection={<IconSearch size={16} />}
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      <div className={classes.boxes}>
        {[...shelves].map(([shelf, group]) => (
          <div key={shelf}>
            <Text size="xs" fw={600} c="dimmed" mt="xs" px={6}>
              {group[0] && describePlace({ ...group[0], box: null })}
            </Text>
            {group.map((box) => (
              <NavLink
                key={boxKey(box)}
                component={Link}
                to={boxLink(box)}
                py={4}
                px={6}
                bdrs="sm"
                label={box.box}
                active={open && boxKey(open) === boxKey(box)}
                rightSection={
                  <Text size="xs">
                    {box.used}/{box.rows * box.columns}
                  </Text>
                }
              />
            ))}
          </div>
        ))}
        {(found.length === 0 || found.length > MAX_SHOWN) && (
          <Text size="xs" c="dimmed" p="xs">
            {found.length === 0 ? 'Nenhuma caixa encontrada.' : 'Há mais caixas. Use a busca.'}
          </Text>
        )}
      </div>
    </Paper>
  )
}

function OpenBox({ address, position }: { address: BoxAddress; position: string | null }) {
  const contents = useCall('tubes.box', address, { gcTime: 0 })
  return (
    <Loaded query={contents} height={400}>
      {(data) => <BoxView address={address} contents={data} position={position} />}
    </Loaded>
  )
}

export default function TubesPage() {
  const [params] = useSearchParams()
  const navigate = useNavigate()
  const boxes = useCall('tubes.boxes', undefined)
  const [creating, setCreating] = useState(false)
  const open = boxAddressSchema.safeParse(Object.fromEntries(params)).data
  const tab = params.has('enviados') ? 'enviados' : 'caixas'

  return (
    <Page
      title="Armazenamento"
      actions={
        <>
          <Button leftSection={<IconPlus size={16} />} onClick={() => setCreating(true)}>
            Nova caixa
          </Button>
          <StorageTabs current={tab} />
        </>
      }
    >
      {tab === 'enviados' ? (
        <SentList />
      ) : (
        <Loaded query={boxes} height={400}>
          {(all) => (
            <Group align="flex-start" wrap="nowrap" gap="sm">
              {all.length > 0 && <BoxList boxes={all} open={open} />}
              <Box flex={1} miw={0}>
                {open ? (
                  <OpenBox key={params.toString()} address={open} position={params.get('posicao')} />
                ) : (
                  <Paper withBorder>
                    <EmptyState
                      icon={IconBox}
                      title={all.length > 0 ? 'Escolha uma caixa' : 'Nenhuma caixa ainda'}
                      description="Com uma caixa aberta, cada tubo lido no leitor de códigos ocupa a próxima posição. Sem caixa aberta, a leitura mostra o registro do tubo e onde ele está."
                    />
                  </Paper>
                )}
              </Box>
            </Group>
          )}
        </Loaded>
      )}
      {creating && (
        <BoxDialog
          near={open}
          onClose={() => setCreating(false)}
          onSaved={(address) => {
            setCreating(false)
            void navigate(boxLink(address))
          }}
        />
      )}
    </Page>
  )
}
