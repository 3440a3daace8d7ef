model_written: true
title: القراءة
introduction: Terraform يحفظ [الحالة](article:state) أولًا.
steps:
  - id: draw
    title: المخططات
    text: |
      ```mermaid
      flowchart RL
        a[اكتب ملف main.tf الآن!] -- ثم --> b[طبّق الخطة]
      ```
  - id: ask
    title: سؤال
    text: أجب عنه.
    actions: {Press me: اضغط هنا}
    quizzes:
      - question: ماذا يعني `~`؟
        options: {Update: تحديث, Replace: استبدال}
    messages: انظر مجددًا، {{ none }} يضيع.
commands:
  terraform plan: يعرض ما سيتغير.
concepts:
  الخطة: قائمة بالتغييرات.
