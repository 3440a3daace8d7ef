title: Keep a bucket
sandbox: {providers: [random], services: [s3]}
steps:
  - id: make
    title: Make
    text: Make the bucket `kept`.
    checks:
      - cloud: {call: s3.HeadBucket, with: {Bucket: kept}}
  - id: keep
    title: Keep
    text: Write `done`, and delete nothing.
    checks:
      - file: done
      - calls: {not_made: s3.DeleteBucket}
  - id: quota
    title: Meet a quota
    text: Make the bucket `second`.
    faults:
      - {kind: quota, call: s3.CreateBucket, limit: 1}
    actions:
      - {label: Raise the quota, clear_faults: true}
    checks:
      - cloud: {call: s3.HeadBucket, with: {Bucket: second}}
