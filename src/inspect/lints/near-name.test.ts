import { soundCustomization, twinsOf } from '../testing/customizations.ts'
import { widget } from '../testing/scripts.ts'

const faulty = twinsOf('near-name')
const live = { objects: [widget({ status: { replicas: 2, minReplicas: 1, peers: ['a'] } })] }
const reflecting = (body) => `
  function ReflectStatus(obj)
    local status, result = obj.status or {}, {}
    ${body}
    return result
  end`

faulty('a field that a sample has', reflecting('result.count = status.replcas'), ['replcas', 'replicas'], {
  ...live,
  marks: 'replcas',
  says: 'did you mean `replicas`?',
})
faulty('another case', reflecting('result.count = status.minreplicas'), ['minreplicas', 'minReplicas'], live)
faulty('a lost plural', reflecting('result.open = status.peer'), ['.peer', '.peers'], live)
faulty(
  'the rarer of two spellings, with no sample',
  reflecting('if status.workers ~= nil then result.workers = status.wrkers end'),
  ['wrkers', 'workers'],
  { marks: 'wrkers' },
)

soundCustomization(
  'names that are near by design',
  reflecting(
    'result.most = status.maxReplicas\n result.replica = status.replicas\n result.a, result.b = status.ipv4, status.ipv6',
  ),
  live,
)

faulty(
  'a key of the table that replaces the status',
  `function AggregateStatus(obj, items)
    local all = 0
    for _, item in ipairs(items or {}) do all = all + ((item.status or {}).trays or 0) end
    obj.status = { tray = all }
    return obj
  end`,
  ['{ tray', '{ trays'],
  { objects: [widget({ status: { trays: 2 } })], marks: 'tray' },
)
