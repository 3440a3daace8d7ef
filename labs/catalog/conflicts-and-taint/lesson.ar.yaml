model_written: true
title: التعارض وتقييد المعدل والموارد الموصومة
summary: تجاوز الأسماء المحجوزة وسحابة تقول لك «تمهّل»، وأنقذ موردًا لم يكتمل إنشاؤه.

introduction: |
  ينتقل مكتب التذاكر الذي تديره إلى حساب AWS تستخدمه فرق أخرى. بعض الأسماء محجوز، والجميع يتقاسمون
  حدًا واحدًا للطلبات.

  لمعظم الإخفاقات هنا حل سريع يتلف بيانات أحدهم. ومهمتك أن تجد الحل الآخر.

steps:
  - id: taken
    title: اسم يملكه غيرك
    text: |
      طبّق `main.tf`. تَعِد الخطة بموردين جديدين:

      ```sh run
      terraform apply
      ```

      أُنشئت المعلمة، لكن مجموعة السجلات فشلت بالخطأ `ResourceAlreadyExistsException`. هذا
      **تعارض**، ولن تحلّه إعادة المحاولة أبدًا. قبل أن تفعل أي شيء، اعرف لمن مجموعة السجلات التي
      تعترض طريقك:

      ```sh run
      aws logs list-tags-log-group --log-group-name /web
      ```

      إنها ليست لك. اتركها كما هي، وأنشئ لمكتب التذاكر مجموعة سجلات خاصة به.
    hints:
      - لمجموعة السجلات اسمان، والتعارض في الاسم الذي تراه AWS فقط.
      - اكتب `name = "/tickets/web"` في `main.tf` وطبّق من جديد.
    success: صارت لديك `{{ group }}`، وبقيت لفريق التسويق سجلاته.
    quizzes:
      - question: لماذا لم تحذّر الخطة من التعارض؟
        options:
          It reads only the resources that are in the state: لأنها لا تقرأ إلا الموارد الموجودة في الحالة
          It never calls AWS: لأنها لا تستدعي AWS أبدًا
          The other log group was made after the plan: لأن المجموعة الأخرى أُنشئت بعد الخطة
    messages:
      - كانت تلك مجموعة فريق التسويق، بكل سجلاته. اضغط «إعادة هذه الخطوة» واختر اسمًا آخر.
      - >-
        تحتاج مجموعتك إلى قيمة `name` خاصة بها. وإن كنت قد استوردت مجموعة التسويق فسيحذفها Terraform
        عند تغيير الاسم، فاضغط «إعادة هذه الخطوة» أولًا.

  - id: ours
    title: اسم تملكه أصلًا
    text: |
      يريد المدققون الاحتفاظ بسجلهم سنة كاملة:

      ```hcl file=audit.tf
      resource "aws_cloudwatch_log_group" "audit" {
        name              = "/tickets/audit"
        retention_in_days = 365

        tags = {
          Team = "tickets"
        }
      }
      ```

      ```sh run
      terraform apply
      ```

      الخطأ نفسه. فلمن المجموعة هذه المرة؟

      ```sh run
      aws logs list-tags-log-group --log-group-name /tickets/audit
      ```

      أنشأها زميل لك يدويًا، وهي السجل الذي يقصده المدققون بعينه. لو اخترت اسمًا آخر لصار لديك سجلان.
      بدلًا من ذلك، أدخل المجموعة الموجودة في الحالة بالأمر `terraform import ADDRESS ID`. معرّف
      مجموعة السجلات هو اسمها. ثم طبّق.
    hints:
      - العنوان هو نوع الكتلة واسمها، وبينهما نقطة.
      - |
        شغّل `terraform import aws_cloudwatch_log_group.audit /tickets/audit`. يجب أن يعرض التطبيق
        التالي الرمز `~` لا الرمز `+`.
    success: صارت المجموعة نفسها في الحالة، وهي تحتفظ بسجلاتها سنة كاملة.
    messages:
      - حُذف سجل التدقيق، والسجل الجديد يبدأ فارغًا. اضغط «إعادة هذه الخطوة» ثم استورده.
      - استورد مجموعة السجلات الموجودة، باسمها الحالي.
      - الاستيراد لا يغيّر إلا الحالة. أما ضبط مدة الاحتفاظ فيحتاج إلى تطبيق.

  - id: throttled
    title: سحابة تقول «تمهّل»
    text: |
      تحدّ AWS من سرعة إرسال الحساب للطلبات، وترفض ما زاد على الحد. هذا هو **تقييد المعدل**
      (throttling). الحساب مزدحم الآن، وستُرفض طلباتك القليلة التالية.

      ```hcl file=prices.tf
      resource "aws_ssm_parameter" "price" {
        for_each = { adult = 12, child = 6, student = 8, family = 30 }

        name  = "/tickets/price/${each.key}"
        type  = "String"
        value = each.value
      }
      ```

      يعمل Terraform على عشرة موارد في وقت واحد على الأكثر. كن جارًا طيبًا، وابحث عن الخيار الذي يخفض
      هذا العدد:

      ```sh run
      terraform apply -help
      ```

      طبّق **بموردين** في كل مرة. ثم ابحث عن `ThrottlingException` في الطرفية أولًا، ثم في
      **استدعاءات السحابة**.
    hints:
      - ابحث عن الخيار الذي ورد في وصفه `parallel resource operations`.
      - شغّل `terraform apply -parallelism=2`. وفي **استدعاءات السحابة** قارن طلبات `PutParameter` المرفوضة ببقية الطلبات.
    success: |
      انتظر المزوّد ثم أعاد المحاولة، فلم يظهر في الطرفية إلا توقف قصير. لا يُفشل التقييدُ التطبيقَ
      إلا إذا استمر حتى نفاد المحاولات.
    quizzes:
      - question: ماذا حدث للطلبات المرفوضة؟
        options:
          Their resources were skipped until the next apply: أُجّلت مواردها إلى التطبيق التالي
          The provider sent them again until they went through: أعاد المزوّد إرسالها حتى قُبلت
          They stopped the apply: أوقفت التطبيق
    messages:
      - طبّق مع الخيار الذي يقصر عمل Terraform على موردين في كل مرة.

  - id: tainted
    title: مورد لم يكتمل إنشاؤه
    text: |
      قد يحتاج المورد الواحد إلى عدة طلبات. لكل من هاتين المجموعتين يرسل المزوّد `CreateLogGroup` ثم
      `PutRetentionPolicy`:

      ```hcl file=logs.tf
      resource "aws_cloudwatch_log_group" "payments" {
        name              = "/tickets/payments"
        retention_in_days = 90
      }

      resource "aws_cloudwatch_log_group" "debug" {
        name              = "/tickets/debug"
        retention_in_days = 7
      }
      ```

      هذه المرة لا يهدأ التقييد، وهو يصيب الطلب الثاني. في الواقع تستمر إعادة المحاولة دقائق طويلة،
      أما هنا فتنتهي في ثوانٍ.

      ```sh run
      terraform apply
      ```

      المجموعتان موجودتان، لكن أيًا منهما ليست كما طلبت. يسجّل Terraform مثل هذا المورد ويضع عليه
      علامة: إنه **موصوم** (tainted). توقّع ما سيترتب على ذلك، ثم انظر:

      ```sh run
      terraform plan
      ```
    hints:
      - اكتب الملف `logs.tf` وطبّقه ودعه يفشل. اترك العلامتين في مكانهما الآن.
      - ابحث في الخطة عن `is tainted`، واقرأ [الرمز](article:plan-symbols) في السطر التالي.
    success: لا يعرف Terraform إلى أين وصل الإنشاء الفاشل، فيخطّط لإعادة إنشاء ذلك المورد من البداية.
    quizzes:
      - question: ماذا ستفعل الخطة التالية بمجموعة سجلات موصومة؟
        options:
          Update it in place, to set the retention: تحدّثها في مكانها لتضبط مدة الاحتفاظ
          Destroy it, and create it again: تحذفها ثم تنشئها من جديد
          Leave it alone: تتركها كما هي
    messages:
      - شغّل الخطة، واقرأ السطر الذي فيه `is tainted`.

  - id: recover
    title: استبدل واحدة وأنقذ الأخرى
    text: |
      **لا تطبّق بعد.** استبدال المورد الموصوم هو الصواب عادةً، لأنه جديد وفارغ. لكن صندوق الدفع بدأ
      يكتب في إحدى مجموعتيك:

      ```sh run
      aws logs get-log-events --log-group-name /tickets/payments --log-stream-name till
      ```

      أنت تعرف ما لا يعرفه Terraform: المجموعة سليمة، ولا ينقصها إلا مدة الاحتفاظ. الأمر
      `terraform untaint ADDRESS` يزيل العلامة، ولا يغيّر شيئًا في السحابة.

      أنهِ التقييد بالزر. ثم توصّل إلى خطة **تحدّث** `payments` و**تستبدل** المجموعة الفارغة `debug`،
      وطبّقها.

      > [!DETAILS] وماذا عن العكس؟
      > لاستبدال مورد يظنه Terraform سليمًا، استخدم `terraform apply -replace=ADDRESS`. أما الأمر
      > الأقدم `terraform taint` فيترك علامة في الحالة، وقد يسبقك إليها تطبيق يجريه زميلك.
    hints:
      - ما دامت الخطة تقول إن `payments` موصومة، فالتطبيق سيحذف سجل الدفع.
      - |
        اضغط **انتظر حتى يخفّ الزحام**، وشغّل `terraform untaint aws_cloudwatch_log_group.payments`،
        ثم طبّق. توقّع إضافة واحدة وتغييرًا واحدًا وحذفًا واحدًا.
    success: لكلتا المجموعتين مدة احتفاظها، ولم يبق مورد موصوم، وعملية الدفع ما زالت مسجّلة.
    actions:
      Wait for the rush to pass: انتظر حتى يخفّ الزحام
    messages:
      - استُبدل سجل المدفوعات وضاع ما فيه. اضغط «إعادة هذه الخطوة»، وأزل العلامة عنه قبل أن تطبّق.
      - إزالة العلامة لا تضبط مدة الاحتفاظ. يحتاج ذلك إلى تطبيق، بعد أن يخفّ الزحام.

recap: |
  إعادة التطبيق هي الجواب الصحيح عن تقييد المعدل، لكنها لا تحل التعارض. وبعد أي فشل، اقرأ الخطة
  التالية بعناية كالأولى: فالمورد الموصوم يحوّل إعادة المحاولة إلى استبدال.

  تجمع مقالة [حين يفشل التطبيق](article:failed-apply) كل هذه الحالات في صفحة واحدة.

commands:
  terraform import ADDRESS ID: يُدخل كائنًا موجودًا في الحالة.
  terraform apply -parallelism=2: يعمل على موردين في كل مرة بدلًا من عشرة.
  terraform untaint ADDRESS: يزيل العلامة عن مورد موصوم كي يبقى.
  terraform apply -replace=ADDRESS: يستبدل موردًا مع أن إعداداته لم تتغير.

concepts:
  التعارض: الاسم لكائن ليس في الحالة. اختر اسمًا آخر، أو استورد الكائن إن كان لك.
  تقييد المعدل: ترفض السحابة الطلبات التي تتوالى بسرعة زائدة، ويعيد المزوّد إرسالها.
  المورد الموصوم: مورد بدأ إنشاؤه ولم يكتمل. يستبدله التطبيق التالي.
