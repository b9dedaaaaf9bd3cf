import { clusters, faultsOf, sound, widget } from '../testing/scripts.ts'

const faulty = faultsOf('status-items-unguarded')
const fleet = {
  object: widget(),
  items: clusters({ ready: 1, total: 2, url: 'a' }, { ready: 2, total: 2, url: 'b' }),
}

faulty(
  'ipairs of nil',
  `
  function AggregateStatus(obj, items)
    local count = 0
    for _ in ipairs(items) do count = count + 1 end
    obj.status = { clusters = count }
    return obj
  end`,
  fleet,
  { marks: 'items', says: 'for all clusters', fix: 'ipairs(items or {})' },
)

faulty(
  "an item's status is indexed twice",
  `
  function AggregateStatus(obj, items)
    local ready, total = 0, 0
    for _, item in ipairs(items or {}) do
      ready = ready + (item.status.ready or 0)
      total = total + (item.status.total or 0)
    end
    obj.status = { ready = ready, total = total }
    return obj
  end`,
  fleet,
  {
    marks: 'item.status',
    fix: '    local status = item.status or {}\n    ready = ready + (status.ready or 0)\n    total = total + (status.total',
  },
)

faulty(
  'the first item is taken for granted',
  `
  function AggregateStatus(obj, items)
    if items == nil then return obj end
    obj.status = items[1].status
    return obj
  end`,
  fleet,
  { marks: 'items[1]', says: 'an empty list', fix: 'if items == nil or #items == 0 then' },
)

faulty(
  'a skipped item leaves a hole',
  `
  function AggregateStatus(obj, items)
    local urls = {}
    for i, item in ipairs(items or {}) do
      if item.status ~= nil then
        urls[i] = item.status.url
      end
    end
    obj.status = { urls = urls }
    return obj
  end`,
  fleet,
  { marks: 'return obj', says: 'sparse array', fix: 'table.insert(urls, item.status.url)' },
)

faulty(
  'an average over no items is NaN',
  `
  function AggregateStatus(obj, items)
    items = items or {}
    local ready = 0
    for _, item in ipairs(items) do ready = ready + ((item.status or {}).ready or 0) end
    obj.status = { mean = ready / #items }
    return obj
  end`,
  fleet,
  { marks: 'return obj', corrected: ['/ #items', '/ math.max(#items, 1)'] },
)

sound(
  'an early return and a guard on each item',
  `
  function AggregateStatus(obj, items)
    if items == nil or #items == 0 then return obj end
    local urls = {}
    for i = 1, #items do
      if items[i].status and items[i].status.url then urls[#urls + 1] = items[i].status.url end
    end
    obj.status = { urls = urls }
    return obj
  end`,
  fleet,
)
